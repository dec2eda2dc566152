#include "yaml/LineShape.h"

#include "core/Lines.h"

namespace jobsmith::yaml {
namespace {

constexpr int indentStep = 2;

bool standsAlone(std::string_view line, qsizetype at, char indicator)
{
    return at < std::ssize(line) && line[at] == indicator
           && (at + 1 == std::ssize(line) || isBlank(line[at + 1]));
}

/// The offset after the quoted scalar at `at`; `at` itself if none starts there.
qsizetype pastQuotes(std::string_view line, qsizetype at)
{
    if (at == std::ssize(line) || !isOneOf(line[at], "'\""))
        return at;
    for (qsizetype i = at + 1; i < std::ssize(line); ++i) {
        if (line.substr(i).starts_with(line[at] == '"' ? "\\" : "''"))
            ++i;
        else if (line[i] == line[at])
            return i + 1;
    }
    return std::ssize(line);
}

qsizetype commentStart(std::string_view line, qsizetype from)
{
    for (qsizetype i = pastQuotes(line, from); i < std::ssize(line); ++i) {
        if (line[i] == '#' && (i == 0 || isBlank(line[i - 1])))
            return i;
    }
    return std::ssize(line);
}

TextRange keyAt(std::string_view line, qsizetype at)
{
    if (at == std::ssize(line) || isOneOf(line[at], "[{"))
        return {at, at};
    const qsizetype end = commentStart(line, at);
    for (qsizetype i = pastQuotes(line, at); i < end; ++i) {
        if (standsAlone(line, i, ':'))
            return {at, i};
    }
    return {at, at};
}

bool opensBlock(std::string_view value)
{
    if (value.starts_with('&') || value.starts_with('!'))
        value = value.substr(value.find_last_of(' ') + 1);
    return !value.empty() && isOneOf(value[0], "|>")
           && value.find_first_not_of("+-123456789", 1) == nowhere;
}

} // namespace

LineShape LineShape::of(std::string_view line, int blockOwner)
{
    qsizetype at = skipBlanks(line, 0);
    LineShape shape{.indent = int(at)};
    if (blockOwner != outsideBlock && (at > blockOwner || at == std::ssize(line))) {
        shape.value = {at, std::ssize(line)};
        shape.isBlockText = true;
        shape.blockOwner = blockOwner;
        return shape;
    }
    for (; standsAlone(line, at, '-'); at = skipBlanks(line, at + 1))
        shape.dashes.push_back(int(at));
    shape.key = keyAt(line, at);
    if (shape.hasKey())
        at = skipBlanks(line, shape.key.end + 1);
    shape.comment = {commentStart(line, at), std::ssize(line)};
    shape.value = {at, at + std::ssize(trimmed(slice(line, {at, shape.comment.begin})))};
    if (opensBlock(slice(line, shape.value)))
        shape.blockOwner =
            shape.hasKey() || shape.dashes.empty() ? int(shape.key.begin) : shape.dashes.back();
    return shape;
}

int indentAfter(std::string_view text, qsizetype offset)
{
    LineShape shape;
    for (qsizetype begin = 0;; begin = nextLineStart(text, begin)) {
        const qsizetype end = std::min(lineEnd(text, begin), offset);
        shape = LineShape::of(slice(text, {begin, std::max(begin, end)}), shape.blockOwner);
        if (end == offset)
            break;
    }
    if (shape.isBlockText)
        return shape.indent;
    if (shape.blockOwner != LineShape::outsideBlock)
        return shape.blockOwner + indentStep;
    if (shape.hasKey())
        return int(shape.key.begin) + (shape.value.size() == 0 ? indentStep : 0);
    return shape.indent;
}

} // namespace jobsmith::yaml
