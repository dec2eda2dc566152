#pragma once

#include "yaml/Tree.h"

namespace jobsmith::yaml {

/// The habits of a file, which new text follows.
struct Layout
{
    int mapIndent = 2;  ///< From a key to the keys of the map under it.
    int listIndent = 2; ///< From a key to the dashes of the list under it; may be 0.
    int dashWidth = 2;  ///< From a dash to its item.
    Style quotes = Style::SingleQuoted;
    bool isJson = false;

    /// Takes each habit from its first occurrence.
    static Layout of(const Tree &tree, const Node &root);
};

} // namespace jobsmith::yaml
