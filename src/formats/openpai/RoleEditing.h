#pragma once

// Edits of whole roles, which the deployments, hived entries and plugins that name them follow.

#include "core/Result.h"
#include "formats/openpai/Outline.h"
#include <QRegularExpression>

namespace jobsmith::openpai {

/// Matches the name of `role` within the names of `PAI_*` variables.
QRegularExpression roleInVariables(const QString &role, const QStringList &others);

/// Adds a role with the first one's image and modest resources.
[[nodiscard]] Result<yaml::Tree> addRole(const Outline &outline);
/// Adds a copy at the end, under a free name.
[[nodiscard]] Result<yaml::Tree> duplicateRole(const Outline &outline, qsizetype index);
[[nodiscard]] Result<yaml::Tree> removeRole(const Outline &outline, qsizetype index);
/// The names of `PAI_*` variables follow too.
[[nodiscard]] Result<yaml::Tree> renameRole(const Outline &outline, qsizetype index,
                                            const QString &name);

} // namespace jobsmith::openpai
