#pragma once

// Lines end with LF, CRLF or a lone CR, as in YAML.

#include "core/Text.h"

#include <vector>

namespace jobsmith {

/// A place as people count it: from 1, with the column in characters.
struct LineColumn
{
    int line = 1;
    int column = 1;

    bool operator==(const LineColumn &) const = default;
};

qsizetype lineStart(std::string_view text, qsizetype offset);
/// The offset of the line break that ends the line, or the size of the text.
qsizetype lineEnd(std::string_view text, qsizetype offset);
qsizetype nextLineStart(std::string_view text, qsizetype offset);
/// The first offset from `offset` on that holds neither a space nor a tab.
qsizetype skipBlanks(std::string_view text, qsizetype offset);
/// The line break in use around `offset`; LF in a text that has none.
std::string_view lineBreakNear(std::string_view text, qsizetype offset);
/// Each line with its line break.
std::vector<std::string_view> splitLines(std::string_view text);

/// Turns offsets into lines and columns, in linear time overall when asked in rising order.
class LineCounter
{
public:
    explicit LineCounter(std::string_view text);

    LineColumn at(qsizetype offset);

private:
    std::string_view m_text;
    qsizetype m_offset = 0;
    LineColumn m_place;
};

} // namespace jobsmith
