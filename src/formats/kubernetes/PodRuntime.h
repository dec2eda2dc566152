#pragma once

#include "formats/Runtime.h"
#include "yaml/Tree.h"

namespace jobsmith::kubernetes {

/// What the kubelet and Volcano's plugins do for the first container of a pod.
std::unique_ptr<Runtime> runtimeOf(const yaml::Tree &tree);

} // namespace jobsmith::kubernetes
