#pragma once

#include "core/Text.h"

#include <vector>

namespace jobsmith {

/// A piece of output with its colour codes taken out and one kind of escapes undone. It knows
/// where each of its bytes came from.
class DecodedView
{
public:
    enum class Escapes {
        None,
        Percent,    ///< As in an address.
        Backslash,  ///< As in JSON, Python's repr and a shell's quoting.
        Entity,     ///< As in HTML.
        LineBreaks, ///< Those that wrap long lines, as base64 does.
    };

    DecodedView(std::string_view source, Escapes escapes);

    /// Whether the view of `source` may differ from that with Escapes::None.
    static bool applies(std::string_view source, Escapes escapes);

    /// Without an escape that the source ends in the middle of.
    const QByteArray &text() const { return m_text; }
    /// The bytes of the source that a range of the text stands for. An empty range at the end of
    /// the text yields the start of that unfinished escape.
    TextRange sourceOf(TextRange range) const;

private:
    struct Replacement
    {
        TextRange text;
        TextRange source;
    };

    QByteArray m_text;
    std::vector<Replacement> m_replacements;
};

} // namespace jobsmith
