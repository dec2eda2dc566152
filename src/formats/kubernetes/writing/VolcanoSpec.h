#pragma once

#include "formats/kubernetes/writing/Blueprint.h"

namespace jobsmith::kubernetes {

/// With all that the webhook would fill in, since a cluster may have none.
[[nodiscard]] Result<yaml::Value> writeVolcanoSpec(Blueprint &plan);

} // namespace jobsmith::kubernetes
