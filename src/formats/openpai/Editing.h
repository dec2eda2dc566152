#pragma once

#include "formats/openpai/Outline.h"

namespace jobsmith::openpai {

/// Makes any edit but a SetFields.
[[nodiscard]] Result<yaml::Tree> applyEdit(const Outline &outline, const JobEdit &edit);

} // namespace jobsmith::openpai
