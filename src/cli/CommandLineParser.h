#pragma once

#include "cli/Command.h"

namespace jobsmith::cli {

struct Invocation
{
    const Command *command;
    Arguments arguments;
};

/// The command to run. Where there is none, the help, the version or the mistake has been printed,
/// and the result is the status to exit with.
tl::expected<Invocation, Exit> parseCommandLine(const Command &root, int argc,
                                                const char *const *argv);

} // namespace jobsmith::cli
