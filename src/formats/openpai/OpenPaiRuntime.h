#pragma once

#include "formats/Runtime.h"
#include "yaml/Tree.h"

namespace jobsmith::openpai {

/// What OpenPAI's runtime does inside each task's container.
std::unique_ptr<Runtime> runtimeOf(const yaml::Tree &tree);

/// The ports that the role asks for, and the two that every task gets.
QList<Port> portsOfTasks(const Role &role);

} // namespace jobsmith::openpai
