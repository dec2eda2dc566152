#pragma once

// A role names a prerequisite, which holds the image or the address.

#include "formats/openpai/Outline.h"

namespace jobsmith::openpai {

/// A prerequisite that other roles use too is left to them.
[[nodiscard]] Result<yaml::Tree> setPrerequisite(const Outline &outline, const SetField &edit);

/// Sets the user or the password with which the role's image is pulled. The password becomes a
/// secret. Emptying the user removes the login, and its secret if nothing else uses that.
[[nodiscard]] Result<yaml::Tree> setRegistryLogin(const Outline &outline, const SetField &edit);

} // namespace jobsmith::openpai
