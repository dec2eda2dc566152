#include "cli/RunFollower.h"
#include "cli/commands/Commands.h"
#include "core/Tr.h"

namespace jobsmith::cli {
namespace {

Result<Exit> reportStopped(const Run &run)
{
    return reportEnd(run).map([](Exit) { return Exit::Success; });
}

Result<Exit> stop(Session &session)
{
    return session.withRun([&session](const Run &run) {
        session.workspace().stop(run, &session, [&session, run](const Result<> &asked) {
            session.finish(
                asked.map([&] { return RunFollower::follow(session, run, {reportStopped}); }));
        });
        return Exit::Later;
    });
}

} // namespace

Command stopCommand()
{
    return {u"stop"_s, Tr::tr("Stop a run, and wait until it has ended."), withRunParameters(),
            stop};
}

} // namespace jobsmith::cli
