#include "yaml/Source.h"

#include "core/Lines.h"

#include <algorithm>

namespace jobsmith::yaml {

qsizetype skipSpaceAndComments(std::string_view text, qsizetype offset)
{
    while (offset < std::ssize(text) && (isSpace(text[offset]) || text[offset] == '#'))
        offset = text[offset] == '#' ? lineEnd(text, offset) : offset + 1;
    return offset;
}

int columnOf(std::string_view text, qsizetype offset)
{
    return int(offset - lineStart(text, offset));
}

bool startsLine(std::string_view text, qsizetype offset)
{
    while (offset > 0 && isBlank(text[offset - 1]))
        --offset;
    return offset == 0 || isLineBreak(text[offset - 1]);
}

QList<TextRange> nonBreakingSpacesInLayout(std::string_view text)
{
    constexpr std::string_view space = "\u00A0";
    QList<TextRange> found;
    for (size_t at = 0; (at = text.find(space, at)) != nowhere; at += space.size()) {
        const size_t before = text.substr(0, at).find_last_not_of(' ');
        if (before == nowhere || isOneOf(text[before], "\r\n:-")
            || (!found.isEmpty() && found.last().end == qsizetype(before) + 1))
            found.append({qsizetype(at), qsizetype(at + space.size())});
    }
    return found;
}

TextRange blockScalarHeader(std::string_view text, const Node &scalar)
{
    qsizetype end = scalar.range.begin + 1;
    while (end < std::ssize(text) && (isDigit(text[end]) || isOneOf(text[end], "+-")))
        ++end;
    return {scalar.range.begin, end};
}

qsizetype blockScalarEnd(std::string_view text, const Node &scalar)
{
    const TextRange header = blockScalarHeader(text, scalar);
    qsizetype end = scalar.range.end;
    while (end > header.end && isSpace(text[end - 1]))
        --end;
    end = lineEnd(text, end);

    // Blank lines at the end are content under "+", or when they hold more than indentation.
    std::string_view content = scalar.text;
    if (content.ends_with('\n'))
        content.remove_suffix(1);
    for (; !content.empty() && isSpace(content.back()); content.remove_suffix(1)) {
        if (content.back() == '\n')
            end = lineEnd(text, nextLineStart(text, end));
    }
    return std::min(end, scalar.range.end);
}

qsizetype memberCount(const Node &collection)
{
    return std::ssize(collection.children) / (collection.isMap() ? 2 : 1);
}

qsizetype memberIndex(const Node &child)
{
    const auto siblings = child.parent->children;
    return (std::ranges::find(siblings, &child) - siblings.begin())
           / (child.parent->isMap() ? 2 : 1);
}

TextRange memberRange(std::string_view text, const Node &collection, qsizetype index)
{
    const auto children = collection.children;
    if (collection.isMap())
        return {children[2 * index]->properties.begin, children[2 * index + 1]->range.end};
    const Node &item = *children[index];
    if (collection.style == Style::Flow)
        return {item.properties.begin, item.range.end};
    const qsizetype dash = index == 0 ? collection.range.begin
                                      : skipSpaceAndComments(text, children[index - 1]->range.end);
    return {dash, item.range.end};
}

qsizetype endWithNestedComments(std::string_view text, const Node &collection, qsizetype index)
{
    const int column = columnOf(text, collection.range.begin);
    qsizetype end = lineEnd(text, memberRange(text, collection, index).end);
    for (;;) {
        const qsizetype line = nextLineStart(text, end);
        const qsizetype first = skipBlanks(text, line);
        if (first == std::ssize(text) || text[first] != '#' || first - line <= column)
            return end;
        end = lineEnd(text, first);
    }
}

std::optional<qsizetype> indicatorEnd(std::string_view text, const Node &value)
{
    const Node *parent = value.parent;
    if (!parent || (parent->isList() && parent->style == Style::Flow))
        return std::nullopt;
    const qsizetype index = memberIndex(value);
    if (parent->isList())
        return memberRange(text, *parent, index).begin + 1;
    const qsizetype colon = skipSpaceAndComments(text, parent->children[2 * index]->range.end);
    if (colon < std::ssize(text) && text[colon] == ':')
        return colon + 1;
    return std::nullopt;
}

} // namespace jobsmith::yaml
