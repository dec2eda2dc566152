#pragma once

#include "core/Result.h"
#include "formats/valohai/Steps.h"

namespace jobsmith::valohai {

// A new step comes after the last one.

[[nodiscard]] Result<yaml::Tree> addStep(const yaml::Tree &tree);
[[nodiscard]] Result<yaml::Tree> duplicateStep(const yaml::Tree &tree, const Step &step);
/// Pipelines and tasks that name it stay, and are then reported.
[[nodiscard]] Result<yaml::Tree> removeStep(const yaml::Tree &tree, const Step &step);
/// Pipelines and tasks that name it follow.
[[nodiscard]] Result<yaml::Tree> renameStep(const yaml::Tree &tree, const Step &step,
                                            const QString &name);

} // namespace jobsmith::valohai
