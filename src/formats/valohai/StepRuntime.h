#pragma once

#include "formats/Runtime.h"
#include "yaml/Tree.h"

namespace jobsmith::valohai {

/// What Valohai's worker does around a step: its folders, variables and config files.
std::unique_ptr<Runtime> runtimeOf(const yaml::Tree &tree);

} // namespace jobsmith::valohai
