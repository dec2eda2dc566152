#include "core/Comments.h"

#include "core/Lines.h"

namespace jobsmith {

Splices commentToggle(std::string_view text, TextRange selection)
{
    QList<TextRange> indents;
    qsizetype start = lineStart(text, selection.begin);
    do {
        if (const qsizetype first = skipBlanks(text, start); first < lineEnd(text, start))
            indents.append({start, first});
        start = nextLineStart(text, start);
    } while (start < selection.end);

    const bool areComments =
        std::ranges::all_of(indents, [&](TextRange indent) { return text[indent.end] == '#'; });
    const qsizetype column =
        indents.isEmpty() ? 0 : std::ranges::min(indents, {}, &TextRange::size).size();
    Splices splices;
    for (const auto &[begin, first] : std::as_const(indents)) {
        if (areComments)
            splices.append(
                Splice{{first, first + (text.substr(first).starts_with("# ") ? 2 : 1)}, {}});
        else
            splices.append({{begin + column, begin + column}, "# "});
    }
    return splices;
}

} // namespace jobsmith
