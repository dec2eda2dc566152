#pragma once

#include "yaml/Tree.h"

namespace jobsmith::yaml {

/// The map at the root of `tree`, written anew in block style, without comments or aliases.
/// Fails unless the new text means the same.
[[nodiscard]] Result<Tree> inBlockStyle(const Tree &tree);

} // namespace jobsmith::yaml
