#include "runs/RunStore.h"

#include "core/Tr.h"
#include "runs/HistorySchema.h"
#include "runs/RunColumns.h"
#include "settings/Folders.h"

#include <QSqlQuery>
#include <QUrl>

namespace jobsmith {
namespace {

using Access = Database::Access;

/// How far a run has come: 1 once it has started, and 2 once it has ended.
constexpr auto phase = "iif(finished_ms IS NOT NULL, 2, state IN ('running', 'stopping'))"_L1;

QString copyName(const LogRef &log)
{
    return u"task-%1-%2.%3-%4.%5.log"_s.arg(
        QString::fromLatin1(QUrl::toPercentEncoding(log.role)), QString::number(log.index),
        QString::number(log.jobAttempt), QString::number(log.taskAttempt),
        streamName(log.stream)
            + (log.container.isEmpty()
                   ? QString()
                   : u'.' + QString::fromLatin1(QUrl::toPercentEncoding(log.container))));
}

/// A removed run leaves a blank row, from which other processes learn of it.
constexpr auto removedState = "removed"_L1;

QString markName(RunStore::Mark mark)
{
    return mark == RunStore::Mark::Deleted ? u"/deleted"_s : u"/outputs-fetched"_s;
}

Error unknownRun(const QString &runId)
{
    return {
        "unknown-run"_L1,
        Tr::tr("There is no run with the id \"%1\". The list of runs shows each id.").arg(runId)};
}

} // namespace

RunStore::RunStore(const QString &dataFolder)
    : m_dataFolder(dataFolder)
    , m_database(dataFolder + "/runs.sqlite"_L1, historySchema())
{
}

QString RunStore::folderOf(const QString &runId) const
{
    return m_dataFolder + "/runs/"_L1 + runId;
}

QString RunStore::logPath(const QString &runId, qsizetype task) const
{
    return folderOf(runId) + u"/task-%1.log"_s.arg(task);
}

QString RunStore::logPath(const Run &run, const LogRef &log) const
{
    if (run.site() == Site::Cluster) {
        const QString path = folderOf(run.id) + u'/' + copyName(log);
        return m_passingLogs.value(path, path);
    }
    const auto task = std::ranges::find_if(run.tasks, [&](const TaskStatus &candidate) {
        return candidate.role == log.role && candidate.index == log.index;
    });
    return logPath(run.id, task - run.tasks.begin());
}

Result<> RunStore::keepOffDisk(const Run &run, const LogRef &log)
{
    for (const QString &inMemory : {qEnvironmentVariable("XDG_RUNTIME_DIR"), u"/dev/shm"_s}) {
        if (!inMemory.isEmpty() && !(m_passingFolder && m_passingFolder->isValid()))
            m_passingFolder.emplace(inMemory + "/jobsmith-XXXXXX"_L1);
    }
    if (!m_passingFolder->isValid())
        return fail("log"_L1, Tr::tr("There is no folder in memory for the log: %1.")
                                  .arg(m_passingFolder->errorString()));
    m_passingLogs.insert(folderOf(run.id) + u'/' + copyName(log),
                         m_passingFolder->filePath(run.id + copyName(log)));
    return {};
}

Result<> RunStore::add(const Run &run, const RunSource &source)
{
    return m_database.transaction(Access::Write, [&] {
        return insert(run).and_then([&] { return writeSource(run.id, source); });
    });
}

Result<> RunStore::update(const Run &run)
{
    return m_database.transaction(Access::Write,
                                  [&] { return writeState(run, u"finished_ms IS NULL"_s); });
}

Result<> RunStore::putPending(const QList<PendingSend> &sends)
{
    return m_database.transaction(Access::LastingWrite, [&] {
        Result<> written;
        for (const PendingSend &send : sends) {
            written = written.and_then([&] {
                return m_database.execute(
                    u"INSERT OR REPLACE INTO pending_sends VALUES (?, ?, ?, ?, ?, ?, ?)"_s,
                    {send.id, send.target, send.server, send.remoteId, send.source.format,
                     send.source.text, originOf(send.source)});
            });
        }
        return written;
    });
}

Result<> RunStore::removePending(const QString &id)
{
    return m_database.transaction(Access::Write, [&] {
        return m_database.execute(u"DELETE FROM pending_sends WHERE id = ?"_s, {id});
    });
}

Result<QList<PendingSend>> RunStore::pendingOn(const QString &target)
{
    QList<PendingSend> sends;
    const auto readRow = [&](const QSqlQuery &row) {
        sends.append({row.value(u"id"_s).toString(), target, row.value(u"server"_s).toString(),
                      row.value(u"remote_id"_s).toString(), toSource(row)});
    };
    return m_database.read(u"SELECT * FROM pending_sends WHERE target = ?"_s, {target}, readRow)
        .map([&] { return sends; });
}

Result<QHash<QString, Origin>> RunStore::originsWithProject()
{
    QHash<QString, Origin> origins;
    return m_database
        .read(uR"(SELECT id, NULL AS format, NULL AS text, origin FROM
            (SELECT run_id AS id, origin FROM sources UNION ALL SELECT id, origin FROM pending_sends)
            WHERE origin -> 'code' IS NOT NULL OR origin -> 'storage' IS NOT NULL)"_s,
              {},
              [&](const QSqlQuery &row) {
                  origins.insert(row.value(0).toString(), toSource(row).origin);
              })
        .map([&] { return origins; });
}

Result<> RunStore::remove(const QString &runId)
{
    return m_database.transaction(Access::Write, [&] {
        Result<> removed;
        for (const QString &rows : {u"sources WHERE run_id"_s, u"run_values WHERE run_id"_s,
                                    u"events WHERE subject"_s, u"deliveries WHERE subject"_s})
            removed = removed.and_then(
                [&] { return m_database.execute(u"DELETE FROM %1 = ?"_s.arg(rows), {runId}); });
        return removed.and_then([&] {
            return m_database.execute(
                uR"(UPDATE runs SET state = ?, name = '', message = '', tasks = '[]', work_folder = '', remote_id = NULL, note = NULL,
                cluster_facts = NULL, finished_ms = 0, announced = 2, reported = 2, revision = (SELECT max(revision) + 1 FROM runs) WHERE id = ?)"_s,
                {QString(removedState), runId});
        });
    });
}

Result<> RunStore::setNote(const QString &runId, const QString &note)
{
    if (note.size() > Run::longestNote)
        return fail("note"_L1,
                    Tr::tr("A note can have up to %1 characters.").arg(Run::longestNote));
    return updateWhere(u"note = ?"_s, u"id = ?"_s, {note.trimmed(), runId});
}

Result<> RunStore::setStarred(const QString &runId, bool isStarred)
{
    return updateWhere(u"is_starred = ?"_s, u"id = ?"_s, {isStarred, runId});
}

std::optional<QMap<QString, QString>> RunStore::rememberedValues(const QString &runId)
{
    QMap<QString, QString> values;
    std::ignore =
        m_database.read(u"SELECT name, value FROM run_values WHERE run_id = ?"_s, {runId},
                        [&](const QSqlQuery &row) {
                            values.insert(row.value(0).toString(), row.value(1).toString());
                        });
    return values.isEmpty() ? std::nullopt : std::optional(values);
}

void RunStore::rememberValues(const QString &runId, const QMap<QString, QString> &values)
{
    std::ignore = m_database.transaction(Access::Write, [&] {
        Result<> written;
        for (auto entry = values.begin(); written && entry != values.end(); ++entry)
            written = m_database.execute(u"INSERT OR REPLACE INTO run_values VALUES (?, ?, ?)"_s,
                                         {runId, entry.key(), entry.value()});
        return written;
    });
}

void RunStore::mark(const QString &runId, Mark mark) const
{
    if (makePrivateFolder(folderOf(runId)))
        QFile(folderOf(runId) + markName(mark)).open(QIODevice::WriteOnly);
}

bool RunStore::hasMark(const QString &runId, Mark mark) const
{
    return QFile::exists(folderOf(runId) + markName(mark));
}

Result<QSet<QString>> RunStore::sentTo(const QString &target)
{
    QSet<QString> ids;
    return m_database
        .read(uR"(SELECT remote_id FROM runs JOIN sources ON run_id = id WHERE target = ?
                  UNION SELECT remote_id FROM pending_sends WHERE target = ?)"_s,
              {target, target}, [&](const QSqlQuery &row) { ids << row.value(0).toString(); })
        .map([&] { return ids; });
}

Result<> RunStore::retire(const Run &namesake)
{
    // No cluster has a job of such an id, so the run is found to be gone.
    return updateWhere(u"remote_id = remote_id || '~' || id"_s,
                       u"target = ? AND server = ? AND remote_id = ?"_s,
                       {namesake.target, namesake.server, namesake.remoteId});
}

Result<> RunStore::setOwner(const QString &target, const QString &server, const QString &user)
{
    return updateWhere(
        u"cluster_facts = json_set(cluster_facts, '$.foreign', json(iif(cluster_facts ->> 'foreign', 'false', 'true')))"_s,
        u"target = ? AND server = ? AND cluster_facts ->> 'user' != '' AND (cluster_facts ->> 'user' = ?) = (cluster_facts ->> 'foreign') AND id NOT IN (SELECT run_id FROM sources)"_s,
        {target, server, user});
}

Result<> RunStore::updateWhere(const QString &change, const QString &condition,
                               const QVariantList &values)
{
    const QString sql =
        u"UPDATE runs SET %1, revision = (SELECT max(revision) + 1 FROM runs) WHERE %2"_s.arg(
            change, condition);
    return m_database.transaction(Access::Write, [&] { return m_database.execute(sql, values); });
}

Result<> RunStore::insert(const Run &run)
{
    return m_database
        .execute(
            u"INSERT INTO runs (id, name, target, isolation, work_folder, server, remote_id, announced, reported) VALUES (?, ?, ?, ?, ?, ?, ?, 0, 0)"_s,
            {run.id, run.name, run.target, run.isolation, run.workFolder, run.server,
             run.site() == Site::ThisComputer ? QVariant() : run.remoteId})
        .and_then([&] { return writeState(run); });
}

Result<> RunStore::writeSource(const QString &runId, const RunSource &source,
                               QLatin1StringView ifThere)
{
    return m_database.execute(u"INSERT OR %1 INTO sources VALUES (?, ?, ?, ?)"_s.arg(ifThere),
                              {runId, source.format, source.text, originOf(source)});
}

Result<> RunStore::markAnnounced(const QString &runId)
{
    return m_database.execute(
        u"UPDATE runs SET announced = %1, reported = %1 WHERE id = ?"_s.arg(phase), {runId});
}

Result<> RunStore::joinSweep(const QString &runId, const QString &sweepId, const RunSource &source)
{
    return m_database
        .execute(
            u"UPDATE runs SET sweep_id = ?, revision = (SELECT max(revision) + 1 FROM runs) WHERE id = ?"_s,
            {sweepId, runId})
        .and_then([&] { return writeSource(runId, source, "IGNORE"_L1); });
}

Result<> RunStore::writeState(const Run &run, const QString &condition)
{
    return m_database.execute(
        uR"(UPDATE runs SET state = ?, exit_code = ?, message = ?, retries = ?, submitted_ms = ?,
                started_ms = ?, finished_ms = ?, tasks = ?, cluster_facts = ?,
                revision = (SELECT ifnull(max(revision), 0) + 1 FROM runs)
            WHERE id = ? AND %1)"_s.arg(condition),
        {stateName(run.state), run.exitCode ? QVariant(*run.exitCode) : QVariant(), run.message,
         run.retries, toColumn(run.submitted), toColumn(run.started), toColumn(run.finished),
         toColumn(run.tasks), clusterFactsOf(run), run.id});
}

Result<RunStore::Changes> RunStore::select(const QString &condition, const QVariantList &values)
{
    Changes found;
    ColumnIndexes columns;
    const auto readRow = [&](const QSqlQuery &row) {
        if (columns.isEmpty())
            columns = columnIndexesOf(row);
        if (row.value(columns[u"state"_s]) == removedState)
            found.removed.append(row.value(u"id"_s).toString());
        else
            found.runs.append(toRun(row, columns));
        found.revision = std::max(found.revision, row.value(columns[u"revision"_s]).toLongLong());
    };
    // The plus keeps SQLite from walking the whole index of times for a few rows.
    const QString sql =
        u"SELECT * FROM runs WHERE %1 ORDER BY +submitted_ms, rowid"_s.arg(condition);
    return m_database.execute(sql, values, readRow).map([&] { return found; });
}

Result<RunStore::Changes> RunStore::read(const QString &condition, const QVariantList &values)
{
    Changes found;
    const auto keep = [&](const Changes &selected) { found = selected; };
    return m_database.transaction(Access::Read, [&] { return select(condition, values).map(keep); })
        .map([&] { return found; });
}

Result<QList<Run>> RunStore::unfinishedOn(const QString &target, const QStringList &exceptIds)
{
    return read(
               u"target = ? AND finished_ms IS NULL AND id NOT IN (SELECT value FROM json_each(?))"_s,
               {target, toJsonList(QJsonArray::fromStringList(exceptIds))})
        .map([](const Changes &found) { return found.runs; });
}

Result<QList<Run>> RunStore::unfinishedSentTo(const QString &target)
{
    return read(u"target = ? AND finished_ms IS NULL AND id IN (SELECT run_id FROM sources)"_s,
                {target})
        .map([](const Changes &found) { return found.runs; });
}

Result<Run> RunStore::find(const QString &runId)
{
    return read(u"id = ?"_s, {runId}).and_then([&](const Changes &found) {
        return found.runs.isEmpty() ? Result<Run>(fail(unknownRun(runId))) : found.runs.first();
    });
}

Result<RunStore::Changes> RunStore::changesSince(qint64 revision)
{
    // A history that has been started anew counts from 1 again.
    return read(u"revision > iif(? > (SELECT max(revision) FROM runs), 0, ?)"_s,
                {revision, revision})
        .map([&](Changes found) {
            found.revision = found.revision == 0 ? revision : found.revision;
            return found;
        });
}

Result<RunStore::Changes> RunStore::latest(int count)
{
    return read(uR"(rowid IN (SELECT rowid FROM runs ORDER BY submitted_ms DESC LIMIT ?)
        OR rowid IN (SELECT rowid FROM runs WHERE finished_ms IS NULL)
        OR rowid IN (SELECT rowid FROM runs ORDER BY revision DESC LIMIT 1))"_s,
                {count});
}

Result<QList<Run>> RunStore::ofSweep(const QString &sweepId)
{
    return read(u"sweep_id = ?"_s, {sweepId}).map([](const Changes &found) { return found.runs; });
}

Result<QList<Run>> RunStore::withRemoteIdPrefix(const QString &target, const QString &server,
                                                const QString &prefix)
{
    return read(
               u"target = ? AND server = ? AND remote_id >= ? AND remote_id < ? || char(0x10ffff)"_s,
               {target, server, prefix, prefix})
        .map([](const Changes &found) { return found.runs; });
}

Result<QList<Run>> RunStore::takeNews()
{
    const QString isNews = "announced < 2 AND announced < "_L1 + phase;
    QList<Run> news;
    const auto take = [&](const Changes &found) {
        news = found.runs;
        news.removeIf([](const Run &run) { return run.isForeign; });
        return m_database.execute(u"UPDATE runs SET announced = %1 WHERE %2"_s.arg(phase, isNews));
    };
    return read(isNews, {})
        .and_then([&](const Changes &found) {
            return found.runs.isEmpty() ? Result<>() : m_database.transaction(Access::Write, [&] {
                return select(isNews, {}).and_then(take);
            });
        })
        .map([&] { return news; });
}

Result<QList<Run>> RunStore::unreported()
{
    return read("reported < 2 AND reported < "_L1 + phase, {}).map([](const Changes &found) {
        return found.runs;
    });
}

Result<> RunStore::markReported(const Run &run)
{
    return m_database.transaction(Access::Write, [&] {
        return m_database.execute(u"UPDATE runs SET reported = ? WHERE id = ?"_s,
                                  {run.isFinished() ? 2 : 1, run.id});
    });
}

Result<QList<std::pair<QString, QString>>> RunStore::placesWithOpenRuns()
{
    QList<std::pair<QString, QString>> places;
    return m_database
        .read(
            u"SELECT DISTINCT target, iif(finished_ms IS NULL, server, NULL) FROM runs JOIN sources ON run_id = id WHERE reported < 2"_s,
            {},
            [&](const QSqlQuery &row) {
                places.emplace_back(row.value(0).toString(), row.value(1).toString());
            })
        .map([&] { return places; });
}

Result<RunSource> RunStore::source(const QString &runId)
{
    Result<RunSource> found = fail("no-source"_L1, Tr::tr("The job was not submitted from here."));
    return m_database
        .read(u"SELECT * FROM sources WHERE run_id = ?"_s, {runId},
              [&](const QSqlQuery &row) { found = toSource(row); })
        .and_then([&] { return found; });
}

Result<QList<Run>> RunStore::withInName(const QString &part)
{
    return read(u"instr(name, ?) > 0"_s, {part}).map([](const Changes &found) {
        return found.runs;
    });
}

std::optional<QString> RunStore::takeDamageNotice() const
{
    const std::optional<QString> aside = m_database.takeDamageReport();
    if (!aside)
        return std::nullopt;
    return Tr::tr("The run history was damaged, so a new one has been started. The old one is now "
                  "%1, and the logs of its runs are still in %2.")
        .arg(*aside, folderOf({}));
}

} // namespace jobsmith
