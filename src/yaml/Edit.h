#pragma once

#include "core/Result.h"
#include "yaml/Value.h"

namespace jobsmith::yaml {

/// A change of meaning, with no word on how the text should change.
struct Edit
{
    enum class Action { Set, Insert, Remove, Rename };

    Action action = Action::Set;
    Path path;
    Value value = {};    ///< The new value, the list of new items, or the new key.
    qsizetype count = 1; ///< How many items to remove.
    size_t document = 0;

    /// Makes the maps on the way where they are missing.
    static Edit set(Path path, Value value);
    /// Puts `items` at `index` of a list, which is made if it is missing.
    static Edit insert(Path list, qsizetype index, std::vector<Value> items);
    /// Removes a key, or `count` items from the one that `path` names.
    static Edit remove(Path path, qsizetype count = 1);
    static Edit rename(Path path, std::string_view key);

    /// What `node`, which is reached by the first `depth` steps of the path, should become.
    [[nodiscard]] Result<Value> outcome(const Node &node, size_t depth = 0) const;
};

} // namespace jobsmith::yaml
