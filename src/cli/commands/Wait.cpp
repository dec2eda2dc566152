#include "cli/RunFollower.h"
#include "cli/commands/Commands.h"
#include "core/Tr.h"

namespace jobsmith::cli {
namespace {

Result<Exit> wait(Session &session)
{
    return session.withRun(
        [&session](const Run &run) { return RunFollower::follow(session, run, {reportEnd}); });
}

} // namespace

Command waitCommand()
{
    return {u"wait"_s, Tr::tr("Wait for a run to end. Exits with 0 only if it succeeded."),
            withRunParameters(), wait};
}

} // namespace jobsmith::cli
