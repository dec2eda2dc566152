#pragma once

#include "formats/Conversion.h"

namespace jobsmith::valohai {

/// Each role becomes a step.
[[nodiscard]] Result<Conversion> writeSteps(const Original &original);

} // namespace jobsmith::valohai
