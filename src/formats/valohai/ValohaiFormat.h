#pragma once

#include "formats/Format.h"

namespace jobsmith::valohai {

/// valohai.yaml. Each step is a job, and everything else is kept as it is.
const Format &format();

} // namespace jobsmith::valohai
