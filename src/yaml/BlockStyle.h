#pragma once

#include "yaml/Tree.h"
#include "yaml/Value.h"

namespace jobsmith::yaml {

/// Unlike a borrowed value, this remembers nothing of the node's style.
Value styleless(const Node &node);

/// A new file in block style. Fails unless it reads back as `map`.
[[nodiscard]] Result<Tree> written(const Value &root, Dialect dialect);

/// The map at the root of `tree`, written anew in block style, without comments or aliases.
/// Fails unless the new text means the same.
[[nodiscard]] Result<Tree> inBlockStyle(const Tree &tree);

} // namespace jobsmith::yaml
