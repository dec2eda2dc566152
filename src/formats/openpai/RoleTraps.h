#pragma once

#include "formats/openpai/Outline.h"
#include "job/Diagnostic.h"

namespace jobsmith::openpai {

/// Warns of settings of roles that pass the server's validator and then fail or are ignored.
void warnOfRoleTraps(const Outline &outline, Report &report);

} // namespace jobsmith::openpai
