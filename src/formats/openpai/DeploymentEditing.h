#pragma once

#include "formats/openpai/Outline.h"
#include "yaml/Edit.h"

namespace jobsmith::openpai {

/// Sets a role's commands in the selected deployment, which is added if there is none.
[[nodiscard]] Result<yaml::Tree> setDeployedCommands(const Outline &outline, const SetField &edit);

/// The edits that take a role out of all deployments, or out of `only`. They leave nothing that
/// the server refuses: a deployment without roles, an empty list of them, or a dangling choice.
std::vector<yaml::Edit> undeployEdits(const Outline &outline, const std::string &role,
                                      const yaml::Node *only = nullptr);

} // namespace jobsmith::openpai
