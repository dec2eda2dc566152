#include "runs/RunStore.h"

#include "core/Tr.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSqlQuery>

namespace jobsmith {
namespace {

using Access = Database::Access;

/// Released steps never change; a new schema is a new step at the end.
Database::Migrations migrations()
{
    return {{
        uR"(CREATE TABLE runs (
            id TEXT PRIMARY KEY, name TEXT, target TEXT, submitted_ms INTEGER,
            isolation TEXT, work_folder TEXT,
            state TEXT, exit_code INTEGER, message TEXT, retries INTEGER, finished_ms INTEGER,
            tasks TEXT, revision INTEGER))"_s,
        u"CREATE INDEX runs_by_revision ON runs (revision)"_s,
        u"CREATE TABLE sources (run_id TEXT PRIMARY KEY REFERENCES runs, format TEXT, text BLOB)"_s,
    }};
}

QVariant toColumn(const QDateTime &time)
{
    return time.isValid() ? QVariant(time.toMSecsSinceEpoch()) : QVariant();
}

QDateTime toTime(const QVariant &column)
{
    return column.isNull() ? QDateTime()
                           : QDateTime::fromMSecsSinceEpoch(column.toLongLong(), Qt::UTC);
}

QVariant toColumn(const QList<TaskStatus> &tasks)
{
    QJsonArray array;
    for (const TaskStatus &task : tasks) {
        array.append(
            QJsonObject{{u"role"_s, task.role},
                        {u"index"_s, task.index},
                        {u"state"_s, stateName(task.state)},
                        {u"exitCode"_s, task.exitCode ? QJsonValue(*task.exitCode) : QJsonValue()},
                        {u"retries"_s, task.retries}});
    }
    return QString::fromUtf8(QJsonDocument(array).toJson(QJsonDocument::Compact));
}

QList<TaskStatus> toTasks(const QVariant &column)
{
    QList<TaskStatus> tasks;
    for (const QJsonValue task : QJsonDocument::fromJson(column.toByteArray()).array()) {
        const QJsonValue exitCode = task["exitCode"_L1];
        tasks.append({task["role"_L1].toString(), task["index"_L1].toInteger(),
                      stateFromName(task["state"_L1].toString()),
                      exitCode.isDouble() ? std::optional(exitCode.toInt()) : std::nullopt,
                      task["retries"_L1].toInt()});
    }
    return tasks;
}

Run toRun(const QSqlQuery &row)
{
    const QVariant exitCode = row.value(u"exit_code"_s);
    return {.id = row.value(u"id"_s).toString(),
            .name = row.value(u"name"_s).toString(),
            .target = row.value(u"target"_s).toString(),
            .state = stateFromName(row.value(u"state"_s).toString()),
            .exitCode = exitCode.isNull() ? std::nullopt : std::optional(exitCode.toInt()),
            .message = row.value(u"message"_s).toString(),
            .retries = row.value(u"retries"_s).toInt(),
            .submitted = toTime(row.value(u"submitted_ms"_s)),
            .finished = toTime(row.value(u"finished_ms"_s)),
            .isolation = row.value(u"isolation"_s).toString(),
            .workFolder = row.value(u"work_folder"_s).toString(),
            .tasks = toTasks(row.value(u"tasks"_s))};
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
    , m_database(dataFolder + "/runs.sqlite"_L1, migrations())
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

Result<> RunStore::add(const Run &run, const RunSource &source)
{
    return m_database.transaction(Access::Write, [&] {
        return m_database
            .execute(
                u"INSERT INTO runs (id, name, target, submitted_ms, isolation, work_folder) VALUES (?, ?, ?, ?, ?, ?)"_s,
                {run.id, run.name, run.target, toColumn(run.submitted), run.isolation,
                 run.workFolder})
            .and_then([&] {
                return m_database.execute(u"INSERT INTO sources VALUES (?, ?, ?)"_s,
                                          {run.id, source.format, source.text});
            })
            .and_then([&] { return writeState(run); });
    });
}

Result<> RunStore::update(const Run &run)
{
    return m_database.transaction(Access::Write, [&] { return writeState(run); });
}

Result<> RunStore::writeState(const Run &run)
{
    return m_database.execute(
        uR"(UPDATE runs SET state = ?, exit_code = ?, message = ?, retries = ?, finished_ms = ?,
                tasks = ?, revision = (SELECT ifnull(max(revision), 0) + 1 FROM runs)
            WHERE id = ? AND finished_ms IS NULL)"_s,
        {stateName(run.state), run.exitCode ? QVariant(*run.exitCode) : QVariant(), run.message,
         run.retries, toColumn(run.finished), toColumn(run.tasks), run.id});
}

Result<RunStore::Changes> RunStore::select(const QString &condition, const QVariant &value)
{
    Changes found;
    const auto readRow = [&](const QSqlQuery &row) {
        found.runs.append(toRun(row));
        found.revision = std::max(found.revision, row.value(u"revision"_s).toLongLong());
    };
    const QString sql =
        u"SELECT * FROM runs WHERE %1 ORDER BY submitted_ms, rowid"_s.arg(condition);
    return m_database
        .transaction(Access::Read, [&] { return m_database.execute(sql, {value}, readRow); })
        .map([&] { return found; });
}

Result<Run> RunStore::find(const QString &runId)
{
    return select(u"id = ?"_s, runId).and_then([&](const Changes &found) {
        return found.runs.isEmpty() ? Result<Run>(fail(unknownRun(runId))) : found.runs.first();
    });
}

Result<RunStore::Changes> RunStore::changesSince(qint64 revision)
{
    return select(u"revision > ?"_s, revision).map([&](const Changes &found) {
        return Changes{found.runs, std::max(found.revision, revision)};
    });
}

Result<RunSource> RunStore::source(const QString &runId)
{
    Result<RunSource> found = fail(unknownRun(runId));
    const auto readRow = [&](const QSqlQuery &row) {
        found = RunSource{row.value(0).toString(), row.value(1).toByteArray()};
    };
    return m_database
        .transaction(Access::Read,
                     [&] {
                         return m_database.execute(
                             u"SELECT format, text FROM sources WHERE run_id = ?"_s, {runId},
                             readRow);
                     })
        .and_then([&] { return found; });
}

} // namespace jobsmith
