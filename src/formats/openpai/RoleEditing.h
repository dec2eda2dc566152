#pragma once

// Edits of whole roles, which the deployments, hived entries and plugins that name them follow.

#include "core/Result.h"
#include "formats/openpai/Outline.h"

namespace jobsmith::openpai {

/// Adds a role with the first one's image and modest resources.
[[nodiscard]] Result<yaml::Tree> addRole(const Outline &outline);
[[nodiscard]] Result<yaml::Tree> removeRole(const Outline &outline, qsizetype index);
/// The names of `PAI_*` variables follow too.
[[nodiscard]] Result<yaml::Tree> renameRole(const Outline &outline, qsizetype index,
                                            const QString &name);

} // namespace jobsmith::openpai
