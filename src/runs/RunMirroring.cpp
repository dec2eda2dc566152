// The part of RunStore that takes up what clusters tell of their jobs.

#include "runs/RunColumns.h"
#include "runs/RunStore.h"

#include <QSqlQuery>

namespace jobsmith {
namespace {

/// A list tells less than a job's own page, and a fresh job has no tasks yet.
Run withNews(const Run &stored, Run seen)
{
    // An end is undone only by a later attempt, as when Volcano resumes a job.
    if (stored.isFinished() && !seen.isFinished() && stored.state != RunState::Unknown
        && seen.retries <= stored.retries)
        return stored;
    seen.id = stored.id;
    seen.sweep = stored.sweep;
    seen.note = stored.note;
    seen.isStarred = stored.isStarred;
    if (stored.started.isValid() && !(seen.started.isValid() && seen.started < stored.started))
        seen.started = stored.started;
    if (seen.isSummary && seen.state == stored.state && seen.retries == stored.retries) {
        seen.exitCode = stored.exitCode;
        seen.message = stored.message;
        seen.remedy = stored.remedy;
        seen.isSummary = stored.isSummary;
    }
    if (seen.tasks.isEmpty())
        seen.tasks = stored.tasks;
    QStringList roles;
    for (const TaskStatus &task : stored.tasks)
        roles.append(task.role);
    roles.removeDuplicates();
    std::ranges::stable_sort(
        seen.tasks, {}, [&](const TaskStatus &task) { return size_t(roles.indexOf(task.role)); });
    for (TaskStatus &task : seen.tasks) {
        if (seen.isFinished() && !seen.isSummary && task.state == RunState::Waiting)
            task.state = RunState::Stopped;
    }
    return seen;
}

QStringList remoteKeyOf(const Run &run)
{
    return {run.target, run.server, run.remoteId};
}

} // namespace

Result<QList<Run>> RunStore::mirror(const QList<Run> &seen, const std::optional<RunSource> &source)
{
    QList<Run> stored;
    const auto mirrorAll = [&]() -> Result<> {
        Result<RunsByRemoteKey> known = selectCounterparts(seen);
        if (!known)
            return fail(known.error());
        for (const Run &run : seen) {
            Result<> written =
                mirrorOne(run, *known).map([&](const Run &now) { stored.append(now); });
            if (written && source) {
                written = writeSource(stored.last().id, *source).and_then([&] {
                    return m_database.execute(
                        u"UPDATE runs SET announced = 0, reported = 0 WHERE id = ?"_s,
                        {stored.last().id});
                });
            }
            if (!written)
                return written;
        }
        return {};
    };
    return m_database.transaction(Database::Access::Write, mirrorAll).map([&] { return stored; });
}

/// One query for a whole list takes half the time of one for each run.
Result<RunStore::RunsByRemoteKey> RunStore::selectCounterparts(const QList<Run> &seen)
{
    QJsonArray keys;
    for (const Run &run : seen)
        keys.append(QJsonArray::fromStringList(remoteKeyOf(run)));
    return select(uR"((target, server, remote_id) IN (
                      SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each(?)))"_s,
                  {toJsonList(keys)})
        .map([](const Changes &found) {
            RunsByRemoteKey known;
            for (const Run &run : found.runs)
                known.insert(remoteKeyOf(run), run);
            return known;
        });
}

/// It takes the run out of `known`, since that copy is then out of date.
Result<Run> RunStore::mirrorOne(Run seen, RunsByRemoteKey &known)
{
    const QStringList key = remoteKeyOf(seen);
    const Result<Changes> found = known.contains(key)
                                      ? Changes{.runs = {known.take(key)}}
                                      : select(u"target = ? AND server = ? AND remote_id = ?"_s,
                                               {seen.target, seen.server, seen.remoteId});
    if (!found)
        return fail(found.error());
    if (found->runs.isEmpty())
        return insertFromCluster(seen);

    const Run &before = found->runs.first();
    // A user's name can change with each login.
    seen.isForeign = seen.isForeign && (before.isForeign || !source(before.id));
    Run now = withNews(before, seen);
    if (const Result<> reopened =
            before.isFinished() && !now.isFinished() ? reopen(now.id) : Result<>();
        !reopened)
        return fail(reopened.error());
    return now == before ? now : writeState(now).map([&] { return now; });
}

/// A run that goes on after an end has another end to report.
Result<> RunStore::reopen(const QString &runId)
{
    Result<> reopened = m_database.execute(u"UPDATE runs SET reported = 1 WHERE id = ?"_s, {runId});
    for (const QString &rows :
         {u"run_values WHERE run_id"_s, u"events WHERE kind != 'started' AND subject"_s,
          u"deliveries WHERE kind != 'started' AND subject"_s})
        reopened = reopened.and_then(
            [&] { return m_database.execute(u"DELETE FROM %1 = ?"_s.arg(rows), {runId}); });
    return reopened;
}

Result<Run> RunStore::insertFromCluster(Run seen)
{
    std::optional<RunSource> sent;
    seen.id = Run::newId();
    const auto takeUp = [&](const QSqlQuery &row) {
        sent = toSource(row);
        seen.id = row.value(u"id"_s).toString();
        seen.isForeign = false;
    };
    return m_database
        .execute(
            u"DELETE FROM pending_sends WHERE target = ? AND server = ? AND remote_id = ? RETURNING *"_s,
            {seen.target, seen.server, seen.remoteId}, takeUp)
        .and_then([&] { return insert(seen); })
        // A job from elsewhere counts as announced, so its past raises no notification.
        .and_then([&] { return sent ? writeSource(seen.id, *sent) : markAnnounced(seen.id); })
        .map([&] { return seen; });
}

} // namespace jobsmith
