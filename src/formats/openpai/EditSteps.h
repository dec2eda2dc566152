#pragma once

// What several kinds of edit are made of.

#include "yaml/Tree.h"
#include "yaml/Value.h"

class QRegularExpression;

namespace jobsmith::openpai {

/// Removes the value at `path`, if there is one, and the maps and lists that this leaves empty,
/// other than a role.
[[nodiscard]] Result<yaml::Tree> without(const yaml::Tree &tree, yaml::Path path);

/// Replaces each match in the texts that hold `clue`. It changes the source directly, so neither
/// side may need quoting.
[[nodiscard]] Result<yaml::Tree> replacedInValues(const yaml::Tree &tree, std::string_view clue,
                                                  const QRegularExpression &pattern,
                                                  const QString &replacement);

} // namespace jobsmith::openpai
