#pragma once

#include "targets/local/Isolation.h"

namespace jobsmith::local {

/// The bubblewrap command that runs bash with `bashArguments`.
///
/// Only the system's programs and settings are visible, read-only, and the work folder.
CommandLine inSandbox(const TaskPlace &place, const QStringList &bashArguments);

} // namespace jobsmith::local
