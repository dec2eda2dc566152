#pragma once

#include "formats/Format.h"
#include "formats/openpai/Outline.h"

namespace jobsmith::openpai {

/// The tags that the commands of a role can use. `role` need not exist.
QList<Placeholder> placeholders(const Outline &outline, qsizetype role);

} // namespace jobsmith::openpai
