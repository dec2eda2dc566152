#include "cli/Json.h"
#include "cli/Session.h"
#include "cli/Table.h"
#include "cli/commands/Commands.h"
#include "core/Tr.h"

#include <algorithm>

namespace jobsmith::cli {
namespace {

Result<QList<Run>> latestFirst(Session &session)
{
    return session.workspace().runs().changesSince(0).map([](const RunStore::Changes &all) {
        return QList<Run>(all.runs.rbegin(), all.runs.rend());
    });
}

Exit print(Session &session, QList<Run> runs)
{
    if (session.has(u"--target"_s))
        runs.removeIf([&](const Run &run) { return run.target != session.value(u"--target"_s); });

    QList<QStringList> rows{
        {u"ID"_s, u"NAME"_s, u"TARGET"_s, u"STATE"_s, u"EXIT"_s, u"SUBMITTED"_s}};
    for (const Run &run : std::as_const(runs))
        rows.append({run.id, run.name, run.target, stateName(run.state), cellOf(run.exitCode),
                     cellOf(run.submitted)});
    session.print(session.has(u"--json"_s) ? toJson(runs) : formatTable(rows));
    return Exit::Success;
}

Result<Exit> list(Session &session)
{
    const Result<QList<Run>> stored =
        session.target().and_then([&](Target *) { return latestFirst(session); });
    if (!stored)
        return fail(stored.error());
    QList<Run> unfinished = *stored;
    unfinished.removeIf([](const Run &run) { return run.isFinished(); });
    if (unfinished.isEmpty())
        return print(session, *stored);

    const auto pending = std::make_shared<qsizetype>(unfinished.size());
    for (const Run &run : std::as_const(unfinished)) {
        session.workspace().refresh(
            run, &session, [&session, pending](const Result<Run> &refreshed) {
                if (!refreshed)
                    Session::tell(Tr::tr("warning: %1").arg(refreshed.error().message));
                if (--*pending == 0)
                    session.finish(latestFirst(session).map(
                        [&](const QList<Run> &runs) { return print(session, runs); }));
            });
    }
    return Exit::Later;
}

} // namespace

Command listCommand()
{
    return {u"list"_s,
            Tr::tr("List runs, the latest first."),
            {targetParameter(Tr::tr("List only this target's runs.")), jsonParameter()},
            list};
}

} // namespace jobsmith::cli
