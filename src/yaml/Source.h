#pragma once

// Finds the punctuation around nodes, which the tree does not record.

#include "yaml/Node.h"

namespace jobsmith::yaml {

qsizetype skipSpaceAndComments(std::string_view text, qsizetype offset);

/// The distance of `offset` from the start of its line, in bytes.
int columnOf(std::string_view text, qsizetype offset);

/// Whether only indentation stands before `offset` on its line.
bool startsLine(std::string_view text, qsizetype offset);

/// The non-breaking spaces in the indentation of a line, or right after its dash or colon.
QList<TextRange> nonBreakingSpacesInLayout(std::string_view text);

/// The `|` or `>` of a block scalar with the indicators that follow it.
TextRange blockScalarHeader(std::string_view text, const Node &scalar);

/// Where a block scalar's content ends, without the blank lines that libyaml read past it.
qsizetype blockScalarEnd(std::string_view text, const Node &scalar);

/// The number of pairs or items that are written in a collection.
qsizetype memberCount(const Node &collection);

/// The index of the pair or item that `child` belongs to.
qsizetype memberIndex(const Node &child);

/// A pair from its key on, or an item; in a block list, from its dash on.
TextRange memberRange(std::string_view text, const Node &collection, qsizetype index);

/// The end of the last line of a block collection's member, or of the comments below it that are
/// indented further.
qsizetype endWithNestedComments(std::string_view text, const Node &collection, qsizetype index);

/// The offset just past the colon or dash that introduces `value`; nothing if it has none.
std::optional<qsizetype> indicatorEnd(std::string_view text, const Node &value);

} // namespace jobsmith::yaml
