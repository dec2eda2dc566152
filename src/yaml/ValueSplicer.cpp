#include "yaml/ValueSplicer.h"

#include "core/Lines.h"
#include "yaml/Source.h"

namespace jobsmith::yaml {
namespace {

/// Where the byte at `offset` of a wrapped scalar's value is written. Value and source differ
/// only in white space, or else there is no answer.
std::optional<qsizetype> sourceOffset(std::string_view text, const Node &scalar, qsizetype offset)
{
    qsizetype at = scalar.range.begin;
    if (scalar.isBlockScalar())
        at = lineEnd(text, at);
    else if (scalar.style != Style::Plain)
        ++at;
    const auto skipSpace = [&] {
        while (at < scalar.range.end && isSpace(text[at]))
            ++at;
    };

    skipSpace();
    for (qsizetype i = 0; i < offset; ++i) {
        const char c = scalar.text[i];
        if (at >= scalar.range.end)
            return std::nullopt;
        if (text[at] == c && !isLineBreak(c))
            ++at;
        else if (isSpace(c))
            skipSpace();
        else
            return std::nullopt;
    }
    return at;
}

std::optional<int> contentColumn(std::string_view text, const Node &scalar)
{
    if (!scalar.isBlockScalar() || trimmed(scalar.text).empty())
        return std::nullopt;
    qsizetype first = lineEnd(text, scalar.range.begin);
    while (isSpace(text[first]))
        ++first;
    const qsizetype firstInValue = trimmed(scalar.text).data() - scalar.text.data();
    return columnOf(text, first) - columnOf(scalar.text, firstInValue);
}

/// The old text of a value, split like a Fragment.
struct Parts
{
    TextRange head;
    TextRange body;
};

Parts partsOf(std::string_view text, const Node &node, qsizetype lead)
{
    const qsizetype end = lineEnd(text, node.range.end);
    if (node.isBlockScalar())
        return {blockScalarHeader(text, node), {lineEnd(text, node.range.begin), end}};
    if (node.style == Style::Block && startsLine(text, node.range.begin))
        return {{lead, lead}, {lineEnd(text, lead), end}};
    return {node.range, {end, end}};
}

Splices replaceInBlock(std::string_view text, const Writer &writer, const Node &node,
                       const Value &value, qsizetype indicator)
{
    const bool hasProperties = node.properties.size() > 0;
    const qsizetype lead = hasProperties ? node.properties.end : indicator;
    Parts old = partsOf(text, node, lead);
    const Slot slot{columnOf(text, node.parent->range.begin), node.parent->isList(),
                    contentColumn(text, node),
                    columnOf(text, old.head.begin) + (old.head.begin == lead ? 1 : 0)};
    const Fragment fragment = writer.block(value, slot, node.style);

    if (fragment.head.isEmpty() && lineEnd(text, lead) >= old.head.begin)
        old.head.begin = lead;
    const bool needsSpace = old.head.begin == lead && !fragment.head.isEmpty();
    return {{old.head, needsSpace ? ' ' + fragment.head : fragment.head},
            {old.body, fragment.body}};
}

} // namespace

std::optional<Splice> patchWrapped(std::string_view text, const Node &node, const Value &value)
{
    if (value.kind != Value::Kind::String || !node.isString() || node.style == Style::Literal
        || !containsAnyOf(slice(text, node.range), "\r\n")
        || (node.style == Style::Plain && someDialectRetypes(value.text))) {
        return std::nullopt;
    }
    const Splice change = coveringSplice(node.text, value.text);
    const auto begin = sourceOffset(text, node, change.range.begin);
    const auto end = sourceOffset(text, node, change.range.end);
    if (!begin || !end || change.text.contains('\n'))
        return std::nullopt;
    return Splice{{*begin, *end}, change.text};
}

Splices replaceValue(std::string_view text, const Writer &writer, const Node &node,
                     const Value &value)
{
    const std::optional<qsizetype> indicator = indicatorEnd(text, node);
    Splices splices;
    // A tag would force the old type on the new value.
    if (node.hasTag && (!node.isString() || value.kind != Value::Kind::String)) {
        TextRange tag = node.properties;
        if (node.anchor.empty() && indicator && lineEnd(text, *indicator) > tag.begin)
            tag.begin = *indicator;
        splices.append({tag, node.anchor.empty() ? QByteArray() : '&' + toBytes(node.anchor)});
    }

    if (node.parent && node.parent->style == Style::Block && indicator)
        return splices + replaceInBlock(text, writer, node, value, *indicator);

    QByteArray written = writer.oneLine(value, true, node.style);
    if (node.range.size() == 0)
        written.prepend(indicator || !node.parent || node.parent->isList() ? " " : ": ");
    return splices << Splice{node.range, written};
}

} // namespace jobsmith::yaml
