#pragma once

// Renames and removes parameters, secrets, ports, storages and log folders.

#include "formats/openpai/Outline.h"

namespace jobsmith::openpai {

/// The tags and `PAI_*` names that refer to the entry follow.
[[nodiscard]] Result<yaml::Tree> renameEntry(const Outline &outline, const RenameEntry &edit);
[[nodiscard]] Result<yaml::Tree> removeEntry(const Outline &outline, const FieldRef &field);

} // namespace jobsmith::openpai
