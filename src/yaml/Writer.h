#pragma once

#include "yaml/Layout.h"
#include "yaml/Value.h"

namespace jobsmith::yaml {

/// New text for a value, in two parts so that a comment can stay between them.
struct Fragment
{
    QByteArray head;      ///< On the line of the key or dash.
    QByteArray body = {}; ///< The lines below it, each with a line break in front.
};

/// Where a value in block context stands.
struct Slot
{
    int column = 0; ///< Of its key or dash.
    bool afterDash = false;
    std::optional<int> contentColumn = {}; ///< Of the block scalar that it replaces.
    std::optional<int> itemColumn = {};    ///< Where the head will start after a dash.
};

/// Spells values in the manner of one file.
///
/// A cautious writer puts every string on one line in double quotes, which no surroundings can
/// change the meaning of.
class Writer
{
public:
    Writer(Layout layout, std::string_view lineBreak, bool isCautious);

    QByteArray key(std::string_view text, bool inFlow, Style preferred = Style::Plain) const;
    /// One line of text. `preferred` is the style of a string, if the string allows it.
    QByteArray oneLine(Value value, bool inFlow, Style preferred = Style::Plain) const;
    Fragment block(Value value, Slot slot, Style preferred = Style::Plain) const;

    /// A pair or an item of a block collection, from its key or dash on.
    QByteArray pair(std::string_view name, const Value &value, int column) const;
    QByteArray item(const Value &value, int column, Style preferred = Style::Plain) const;
    /// A line break and the indentation of the next line.
    QByteArray newLine(int column) const;

    Style styleOnOneLine(std::string_view text, bool inFlow, Style preferred = Style::Plain) const;
    bool fitsBlockScalar(std::string_view text) const;
    bool isCautious() const { return m_isCautious; }

private:
    QByteArray string(std::string_view text, bool inFlow, Style preferred) const;
    QByteArray keyOf(const Value &map, size_t index, bool inFlow) const;
    QByteArray pairWithKey(const QByteArray &writtenKey, const Value &value, int column) const;
    Fragment blockScalar(std::string_view text, Slot slot, Style style) const;
    Fragment blockCollection(const Value &collection, Slot slot) const;

    Layout m_layout;
    QByteArray m_lineBreak;
    bool m_isCautious;
};

} // namespace jobsmith::yaml
