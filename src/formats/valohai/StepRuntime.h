#pragma once

#include "formats/Runtime.h"

namespace jobsmith::valohai {

/// What Valohai's worker does around a step: its folders, variables and config files.
const Runtime &runtime();

} // namespace jobsmith::valohai
