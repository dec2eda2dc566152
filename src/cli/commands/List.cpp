#include "cli/Json.h"
#include "cli/Session.h"
#include "cli/Table.h"
#include "cli/commands/Commands.h"
#include "core/Tr.h"

#include <algorithm>

namespace jobsmith::cli {
namespace {

Result<Exit> print(Session &session)
{
    const Result<RunStore::Changes> all = session.workspace().runs().changesSince(0);
    if (!all)
        return fail(all.error());
    QList<Run> runs(all->runs.rbegin(), all->runs.rend());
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
    Result<RunStore::Changes> all = session.target().and_then(
        [&](Target *) { return session.workspace().runs().changesSince(0); });
    if (!all)
        return fail(all.error());
    all->runs.removeIf([](const Run &run) { return run.isFinished(); });
    if (all->runs.isEmpty())
        return print(session);

    const auto pending = std::make_shared<qsizetype>(all->runs.size());
    for (const Run &run : std::as_const(all->runs)) {
        session.workspace().refresh(
            run, &session, [&session, pending](const Result<Run> &refreshed) {
                if (!refreshed)
                    Session::tell(Tr::tr("warning: %1").arg(refreshed.error().message));
                if (--*pending == 0)
                    session.finish(print(session));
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
