#pragma once

// Reads YAML line by line, for colouring and typing, where the text is seldom whole or valid.

#include "core/Text.h"

#include <vector>

namespace jobsmith::yaml {

/// The parts of one line. Its ranges count from the start of the line.
struct LineShape
{
    static constexpr int outsideBlock = -1;

    int indent = 0;
    std::vector<int> dashes = {};
    TextRange key = {}; ///< Empty if there is none.
    TextRange value = {};
    TextRange comment = {};
    bool isBlockText = false; ///< It lies within a `|` or `>` scalar.
    /// The column of the key or dash whose block scalar the next line may belong to.
    int blockOwner = outsideBlock;

    /// `line` has no line break, and `blockOwner` is that of the line before.
    static LineShape of(std::string_view line, int blockOwner);

    bool hasKey() const { return key.size() > 0; }
    bool isEmpty() const { return dashes.empty() && !hasKey() && value.size() == 0; }
};

/// The indentation of a new line that is opened at `offset`.
int indentAfter(std::string_view text, qsizetype offset);

} // namespace jobsmith::yaml
