#pragma once

#include "core/Result.h"
#include "formats/valohai/Steps.h"

namespace jobsmith::valohai {

[[nodiscard]] Result<yaml::Tree> applyEdit(const yaml::Tree &tree, const JobEdit &edit);

} // namespace jobsmith::valohai
