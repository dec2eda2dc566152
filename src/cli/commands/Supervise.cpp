#include "cli/Session.h"
#include "cli/commands/Commands.h"
#include "targets/local/Daemon.h"

namespace jobsmith::cli {
namespace {

Result<Exit> supervise(Session &session)
{
    local::becomeSupervisor(&session);
    return Exit::Later;
}

} // namespace

/// For Jobsmith's own use; scripts must not depend on it.
Command superviseCommand()
{
    return {.name = u"supervise"_s, .run = supervise};
}

} // namespace jobsmith::cli
