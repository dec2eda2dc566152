#pragma once

#include "core/Result.h"
#include "formats/openpai/Outline.h"

namespace jobsmith::openpai {

[[nodiscard]] Result<yaml::Tree> setField(const Outline &outline, const SetField &edit);

} // namespace jobsmith::openpai
