#include "yaml/Surroundings.h"

#include "core/Lines.h"
#include "yaml/LineShape.h"

namespace jobsmith::yaml {
namespace {

using Levels = std::vector<Surroundings::Level>;

std::string_view unquoted(std::string_view text)
{
    return text.size() >= 2 && isOneOf(text.front(), "'\"") && text.back() == text.front()
               ? text.substr(1, text.size() - 2)
               : text;
}

void enterList(Levels &levels, int column)
{
    while (!levels.empty() && levels.back().column > column)
        levels.pop_back();
    if (levels.empty() || levels.back().column < column || levels.back().pairs)
        levels.push_back({column});
}

void enterMap(Levels &levels, int column, std::string_view key, std::string_view value)
{
    // A list may stand in the same column as its key.
    while (!levels.empty()
           && (levels.back().column > column
               || (levels.back().column == column && !levels.back().pairs)))
        levels.pop_back();
    if (levels.empty() || levels.back().column < column)
        levels.push_back({column, std::make_shared<Surroundings::Pairs>()});
    levels.back().key = unquoted(key);
    levels.back().pairs->emplace(unquoted(key), unquoted(value));
}

void enterLine(Levels &levels, std::string_view line, const LineShape &shape)
{
    for (const int dash : shape.dashes)
        enterList(levels, dash);
    if (shape.hasKey())
        enterMap(levels, int(shape.key.begin), slice(line, shape.key), slice(line, shape.value));
}

/// `line` ends at the caret. Returns where the word under way starts.
qsizetype enterUnfinishedLine(Surroundings &around, std::string_view line, const LineShape &shape)
{
    using enum Surroundings::Place;
    enterLine(around.levels, line, shape);
    qsizetype start = shape.value.begin;
    if (shape.isBlockText || shape.comment.size() > 0 || line.ends_with(':')
        || (line.ends_with('-') && shape.value.size() == 0))
        return start;

    around.place = shape.hasKey() ? Value : Start;
    const std::string_view value = slice(line, shape.value);
    if (value.starts_with('{') && !contains(value, "}")) {
        const int column = int(start);
        while (start < std::ssize(line) && isOneOf(line[start], "{,")) {
            const std::string_view pair = line.substr(0, line.find(',', start + 1));
            const qsizetype key = skipBlanks(line, start + 1);
            const size_t colon = pair.find(": ", key);
            around.place = colon == nowhere ? Start : Value;
            enterMap(around.levels, column,
                     colon == nowhere ? "" : slice(line, {key, qsizetype(colon)}), {});
            start = colon == nowhere ? key : skipBlanks(line, qsizetype(colon) + 1);
            if (pair.size() < line.size())
                start = std::ssize(pair);
        }
    } else if (!shape.hasKey()) {
        enterMap(around.levels, int(start), {}, {});
    }
    return start < std::ssize(line) && isOneOf(line[start], "'\"") ? start + 1 : start;
}

} // namespace

Surroundings Surroundings::of(std::string_view text, qsizetype caret)
{
    Surroundings around;
    Levels levels;
    LineShape shape;
    qsizetype begin = 0;
    // The lines after the caret are read too, since they add to the pairs of its maps.
    do {
        const qsizetype end = lineEnd(text, begin);
        if (begin <= caret && caret <= end) {
            const std::string_view line = slice(text, {begin, caret});
            shape = LineShape::of(line, shape.blockOwner);
            around.levels = levels;
            around.typed = {begin + enterUnfinishedLine(around, line, shape), caret};
            levels = around.levels;
        } else {
            const std::string_view line = slice(text, {begin, end});
            shape = LineShape::of(line, shape.blockOwner);
            enterLine(levels, line, shape);
            if (line.starts_with("---"))
                levels.clear();
        }
        begin = end == std::ssize(text) ? end + 1 : nextLineStart(text, begin);
    } while (begin <= std::ssize(text));
    return around;
}

} // namespace jobsmith::yaml
