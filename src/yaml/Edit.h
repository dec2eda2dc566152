#pragma once

#include "core/Result.h"
#include "yaml/Value.h"

namespace jobsmith::yaml {

/// A change of meaning, with no word on how the text should change.
struct Edit
{
    enum class Action { Set, Insert, Remove, Rename, Reorder };

    Action action = Action::Set;
    Path path;
    Value value = {};    ///< The new value, the list of new items, or the new key.
    qsizetype count = 1; ///< How many items to remove.
    size_t document = 0;
    bool removesComments = false;      ///< Those within what is removed.
    std::vector<qsizetype> order = {}; ///< For each place of a list, the item that goes there.

    /// Makes the maps on the way where they are missing.
    static Edit set(Path path, Value value);
    /// Puts `items` at `index` of a list, which is made if it is missing.
    static Edit insert(Path list, qsizetype index, std::vector<Value> items);
    /// Removes a key, or `count` items from the one that `path` names. Their comments stay.
    static Edit remove(Path path, qsizetype count = 1);
    /// Removes a block, such as a role, with its comments, which mean nothing without it.
    static Edit removeWithComments(Path path);
    /// Moves the items of a list, each with its comments.
    static Edit reorder(Path list, std::vector<qsizetype> order);
    static Edit rename(Path path, std::string_view key);

    /// Whether it changes the collection around the end of its path, rather than the value there.
    bool changesMembers() const { return action != Action::Set && action != Action::Reorder; }
    /// What `node`, which is reached by the first `depth` steps of the path, should become.
    [[nodiscard]] Result<Value> outcome(const Node &node, size_t depth = 0) const;
};

} // namespace jobsmith::yaml
