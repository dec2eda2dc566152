#include "cli/Json.h"
#include "cli/Session.h"
#include "cli/Table.h"
#include "cli/commands/Commands.h"
#include "core/Tr.h"

#include <algorithm>

namespace jobsmith::cli {
namespace {

Result<RunQuery> queryOf(const Session &session)
{
    RunQuery query{.target = session.value(u"--target"_s),
                   .isEveryones = session.has(u"--everyone"_s),
                   .queue = session.value(u"--queue"_s),
                   .text = session.value(u"--search"_s)};
    if (session.has(u"--state"_s))
        query.state = stateFromName(session.value(u"--state"_s));
    if (session.has(u"--limit"_s))
        query.limit = session.value(u"--limit"_s).toInt();
    if (query.limit < 1)
        return misuse(Tr::tr("--limit takes a whole number from 1 on."));
    return query;
}

void printRuns(Session &session, const RunQuery &query, const RunStore::Changes &all)
{
    QList<Run> runs(all.runs.rbegin(), all.runs.rend());
    runs.removeIf([&](const Run &run) { return !query.matches(run); });
    if (session.has(u"--limit"_s))
        runs = runs.mid(0, query.limit);

    QList<QStringList> rows{
        {u"ID"_s, u"NAME"_s, u"TARGET"_s, u"STATE"_s, u"EXIT"_s, u"SUBMITTED"_s, u"USER"_s}};
    for (const Run &run : std::as_const(runs))
        rows.append({run.id, run.name, run.target, stateName(run.state), cellOf(run.exitCode),
                     cellOf(run.submitted), run.user});
    for (QStringList &row : rows)
        row.resize(row.size() - (query.isEveryones ? 0 : 1));
    session.print(session.has(u"--json"_s) ? toJson(runs) : formatTable(rows));
}

/// A cluster that was not asked for by name must not keep the others' runs from being listed.
Step listing(Session &session, Cluster &cluster, const RunQuery &query)
{
    return [&session, &cluster, query](const Callback<> &next) {
        if (query.target.isEmpty())
            Session::warnOfTransport(cluster);
        cluster.listRuns(
            query, &session, [&session, &cluster, query, next](const Result<qint64> &total) {
                if (total && *total > query.limit)
                    Session::tell(
                        Tr::tr("%1 was asked for the latest %2 of %3 jobs; --limit asks for more.")
                            .arg(cluster.id())
                            .arg(query.limit)
                            .arg(*total));
                if (total)
                    return next({});
                const Error error = session.asStale(total.error(), cluster.id());
                if (!query.target.isEmpty())
                    return next(fail(error));
                Session::warn(error.message);
                next({});
            });
    };
}

Result<Exit> list(Session &session)
{
    Workspace &workspace = session.workspace();
    const Result<RunQuery> query =
        session.target().and_then([&](Target *) { return queryOf(session); });
    const Result<QList<Run>> local = query.and_then([&](const RunQuery &) {
        return workspace.runs().unfinishedOn(workspace.defaultTarget().id());
    });
    if (!local)
        return fail(local.error());

    QList<Step> steps;
    for (const Run &run : *local) {
        steps.append([&, run](const Callback<> &next) {
            workspace.refresh(run, &session, [next](const Result<Run> &refreshed) {
                if (!refreshed)
                    Session::warn(refreshed.error().message);
                next({});
            });
        });
    }
    for (Cluster *cluster : workspace.clusters()) {
        if (query->target.isEmpty() || query->target == cluster->id())
            steps.append(listing(session, *cluster, *query));
    }
    inSequence(steps, [&, query](const Result<> &asked) {
        session.finish(workspace.runs().changesSince(0).and_then([&](const RunStore::Changes &all) {
            printRuns(session, *query, all);
            return asked.map([] { return Exit::Success; });
        }));
    });
    return Exit::Later;
}

} // namespace

Command listCommand()
{
    using enum Parameter::Kind;
    QStringList states;
    for (int state = 0; state <= int(RunState::Unknown); ++state)
        states.append(stateName(RunState(state)));
    return {u"list"_s,
            Tr::tr("List runs, the latest first."),
            {targetParameter(Tr::tr("List only this target's runs.")),
             {u"--everyone"_s, Flag, Tr::tr("List other users' jobs too.")},
             {u"--state"_s, Optional, Tr::tr("Only runs in this state."), u"STATE"_s, states},
             {u"--queue"_s, Optional, Tr::tr("Only those of this queue or virtual cluster."),
              u"NAME"_s},
             {u"--search"_s, Optional, Tr::tr("Only those with this in their name, user or queue."),
              u"TEXT"_s},
             {u"--limit"_s, Optional,
              Tr::tr("At most this many. Without it, a cluster is asked for %1.")
                  .arg(RunQuery::pageSize),
              u"N"_s},
             jsonParameter(),
             consentParameter()},
            list};
}

} // namespace jobsmith::cli
