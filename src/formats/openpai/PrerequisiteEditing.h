#pragma once

// A role names a prerequisite, which holds the image or the address.

#include "formats/openpai/Outline.h"
#include "yaml/Edit.h"

namespace jobsmith::openpai {

/// A prerequisite that other roles use too is left to them.
[[nodiscard]] Result<yaml::Tree> setPrerequisite(const Outline &outline, const SetField &edit);

/// Makes the value at `path` the tag of a secret that holds `password`.
std::vector<yaml::Edit> passwordEdits(const Outline &outline, const yaml::Path &path,
                                      const QString &password);

/// Sets the user or the password with which this role alone pulls its image. The password becomes a
/// secret. Emptying the user removes the login, and its secret if nothing else uses that.
[[nodiscard]] Result<yaml::Tree> setRegistryLogin(const Outline &outline, const SetField &edit);

} // namespace jobsmith::openpai
