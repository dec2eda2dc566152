#pragma once

#include "formats/kubernetes/writing/Blueprint.h"

namespace jobsmith::kubernetes {

/// Also adds the Service through which its pods find each other.
[[nodiscard]] Result<yaml::Value> writeIndexedSpec(Blueprint &plan);

} // namespace jobsmith::kubernetes
