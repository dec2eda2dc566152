#pragma once

#include "yaml/Edit.h"
#include "yaml/Tree.h"

namespace jobsmith::yaml {

/// Makes `edit` by the smallest change of the text that will do, and returns the new tree.
///
/// Comments stay, unless the edit says otherwise. Every change is confirmed by reading the result:
/// it must mean exactly what the edit asked for, at that path and no other. A value that arrives
/// through an alias or merge key is overridden where it is used. Where no safe change is known, as
/// for a value that aliases elsewhere depend on, this fails with the range of the text to edit by
/// hand.
[[nodiscard]] Result<Tree> apply(const Tree &tree, const Edit &edit);

/// Makes all of `edits`, each on the result of the one before, or none.
[[nodiscard]] Result<Tree> applyAll(const Tree &tree, const std::vector<Edit> &edits);

} // namespace jobsmith::yaml
