#pragma once

#include "formats/Runtime.h"

namespace jobsmith::kubernetes {

/// What the kubelet and Volcano's plugins do for the first container of a pod.
const Runtime &runtime();

} // namespace jobsmith::kubernetes
