#include "yaml/CollectionSplicer.h"

#include "core/Lines.h"
#include "yaml/Source.h"

#include <algorithm>

namespace jobsmith::yaml {
namespace {

Splice insertion(qsizetype offset, const QByteArray &text)
{
    return {{offset, offset}, text};
}

/// Whether nothing but a comment follows `offset` on its line.
bool endsLine(std::string_view text, qsizetype offset)
{
    const qsizetype next = skipBlanks(text, offset);
    return next == std::ssize(text) || isLineBreak(text[next]) || text[next] == '#';
}

/// Adds a deletion, joining it to the one before where they touch.
void addDeletion(Splices &splices, TextRange range)
{
    if (!splices.isEmpty() && splices.last().text.isEmpty()
        && splices.last().range.end >= range.begin)
        splices.last().range.end = std::max(splices.last().range.end, range.end);
    else
        splices.append({range, {}});
}

} // namespace

CollectionSplicer::CollectionSplicer(std::string_view text, const Writer &writer,
                                     const Node &collection)
    : m_text(text)
    , m_writer(writer)
    , m_collection(collection)
    , m_size(memberCount(collection))
{
}

int CollectionSplicer::column() const
{
    return columnOf(m_text, m_collection.range.begin);
}

TextRange CollectionSplicer::member(qsizetype index) const
{
    return memberRange(m_text, m_collection, index);
}

/// New items are quoted when at least two are there and all of them are quoted alike.
Style CollectionSplicer::itemStyle() const
{
    for (const Style style : {Style::SingleQuoted, Style::DoubleQuoted}) {
        const auto hasStyle = [style](const Node *item) { return item->style == style; };
        if (m_size > 1 && std::ranges::all_of(m_collection.children, hasStyle))
            return style;
    }
    return Style::Plain;
}

Splices CollectionSplicer::appendPair(std::string_view key, const Value &value) const
{
    if (isFlow())
        return insertInFlow(m_size,
                            {m_writer.key(key, true) + ": " + m_writer.oneLine(value, true)});
    return insertInBlock(m_size, {m_writer.pair(key, value, column())});
}

Splices CollectionSplicer::insertItems(qsizetype index, const std::vector<Value> &items) const
{
    const Style style = itemStyle();
    // Like its neighbour, a new map may be on one line in a list that is not.
    const bool besideFlow =
        m_size > 0 && m_collection.items[std::max<qsizetype>(index - 1, 0)]->style == Style::Flow;
    QByteArrayList members;
    for (const Value &item : items) {
        if (isFlow()) {
            members.append(m_writer.oneLine(item, true, style));
        } else if (item.isCollection()) {
            members.append(m_writer.item(item, column(), besideFlow ? Style::Flow : Style::Plain));
        } else {
            members.append(
                m_writer.item(item, column(), contains(item.text, "\n") ? Style::Plain : style));
        }
    }
    return isFlow() ? insertInFlow(index, members) : insertInBlock(index, members);
}

Splices CollectionSplicer::remove(qsizetype first, qsizetype count) const
{
    return isFlow() ? removeFromFlow(first, count) : removeFromBlock(first, count);
}

TextRange CollectionSplicer::memberWithComments(qsizetype index) const
{
    qsizetype begin = member(index).begin;
    const qsizetype limit = index == 0 ? indicatorEnd(m_text, m_collection).value_or(begin)
                                       : endWithNestedComments(m_text, m_collection, index - 1);
    while (startsLine(m_text, begin) && lineStart(m_text, begin) > limit) {
        qsizetype above = lineStart(m_text, begin) - 1;
        above -= m_text.substr(0, above + 1).ends_with("\r\n") ? 1 : 0;
        const qsizetype first = skipBlanks(m_text, lineStart(m_text, above));
        if (first < limit || m_text[first] != '#' || columnOf(m_text, first) != column())
            break;
        begin = first;
    }
    return {begin, endWithNestedComments(m_text, m_collection, index)};
}

Splices CollectionSplicer::reorder(const std::vector<qsizetype> &order) const
{
    const auto rangeOf = [this](qsizetype index) {
        return isFlow() ? member(index) : memberWithComments(index);
    };
    Splices splices;
    for (qsizetype index = 0; index < m_size; ++index)
        splices.append({rangeOf(index), toBytes(slice(m_text, rangeOf(order[index])))});
    return splices;
}

/// A block scalar at the very end of a file without a last line break would gain one from the
/// text that is appended. Its header has to say that it has none.
std::optional<Splice> CollectionSplicer::keepLastScalarUnterminated() const
{
    const Node *last = &m_collection;
    while (!last->children.empty())
        last = last->children.back();
    if (!last->isBlockScalar() || last->range.end != std::ssize(m_text)
        || last->text.ends_with('\n'))
        return std::nullopt;
    const TextRange header = blockScalarHeader(m_text, *last);
    return Splice{header, toBytes(slice(m_text, header)).replace('+', "").replace('-', "") + '-'};
}

Splices CollectionSplicer::insertInBlock(qsizetype index, const QByteArrayList &members) const
{
    const QByteArray newLine = m_writer.newLine(column());
    if (index == 0)
        return {insertion(member(0).begin, members.join(newLine) + newLine)};

    Splices splices;
    if (const auto header = index == m_size ? keepLastScalarUnterminated() : std::nullopt)
        splices.append(*header);
    return splices << insertion(endWithNestedComments(m_text, m_collection, index - 1),
                                newLine + members.join(newLine));
}

Splices CollectionSplicer::removeFromBlock(qsizetype first, qsizetype count) const
{
    Splices splices;
    if (count == m_size) {
        const QByteArray empty = m_collection.isMap() ? "{}" : "[]";
        const std::optional<qsizetype> indicator = indicatorEnd(m_text, m_collection);
        if (!indicator || !startsLine(m_text, m_collection.range.begin))
            return {{m_collection.range, empty}};
        const TextRange properties = m_collection.properties;
        splices.append(insertion(properties.size() > 0 ? properties.end : *indicator, ' ' + empty));
    }

    for (qsizetype index = first; index < first + count; ++index) {
        const TextRange range = member(index);
        const bool ownsLine = startsLine(m_text, range.begin);
        addDeletion(splices, {ownsLine ? lineStart(m_text, range.begin) : range.begin,
                              nextLineStart(m_text, range.end)});
    }

    // The first member shared its line with a dash. The next moves up, unless a comment is between.
    if (first == 0 && !startsLine(m_text, member(0).begin)) {
        Splice &start = splices.first();
        if (const qsizetype next = skipBlanks(m_text, start.range.end); !endsLine(m_text, next))
            start.range.end = next;
        else
            start = {{start.range.begin - 1, start.range.end}, m_writer.newLine(0)};
    }

    // A file without a last line break stays so, unless a block scalar above needs the break.
    TextRange &last = splices.last().range;
    if (last.end == std::ssize(m_text) && !isLineBreak(m_text.back()) && !m_writer.isCautious()) {
        if (m_text.substr(0, last.begin).ends_with('\n'))
            --last.begin;
        if (m_text.substr(0, last.begin).ends_with('\r'))
            --last.begin;
    }
    return splices;
}

std::optional<qsizetype> CollectionSplicer::commaAfter(qsizetype index) const
{
    const qsizetype next = skipSpaceAndComments(m_text, member(index).end);
    if (next < m_collection.range.end && m_text[next] == ',')
        return next;
    return std::nullopt;
}

Splices CollectionSplicer::insertInFlow(qsizetype index, const QByteArrayList &members) const
{
    if (m_size == 0)
        return {insertion(m_collection.range.begin + 1, members.join(", "))};

    const TextRange neighbour = member(std::max<qsizetype>(index - 1, 0));
    const bool onePerLine = startsLine(m_text, neighbour.begin);
    const QByteArray indentation =
        toBytes(slice(m_text, {lineStart(m_text, neighbour.begin), neighbour.begin}));
    const QByteArray gap = onePerLine ? m_writer.newLine(0) + indentation : " "_ba;
    const QByteArray joined = members.join(',' + gap);
    if (index == 0)
        return {insertion(neighbour.begin, joined + ',' + gap)};

    // A comment at the end of the neighbour's line stays beside the neighbour.
    const std::optional<qsizetype> comma = commaAfter(index - 1);
    const qsizetype after = comma ? *comma + 1 : neighbour.end;
    if (!onePerLine || !endsLine(m_text, after))
        return {insertion(neighbour.end, ',' + gap + joined)};
    if (comma)
        return {insertion(lineEnd(m_text, after), gap + joined + ',')};
    return {insertion(after, ","), insertion(lineEnd(m_text, after), gap + joined)};
}

Splices CollectionSplicer::removeFromFlow(qsizetype first, qsizetype count) const
{
    Splices splices;
    // When the last member goes, the one that becomes last loses its comma.
    const bool dropsComma = first > 0 && !commaAfter(first + count - 1);
    if (const auto comma = dropsComma ? commaAfter(first - 1) : std::nullopt) {
        const qsizetype next = skipBlanks(m_text, *comma + 1);
        addDeletion(splices, {*comma, next == member(first).begin ? next : *comma + 1});
    }

    for (qsizetype index = first; index < first + count; ++index) {
        TextRange range = member(index);
        if (const auto comma = commaAfter(index))
            range.end = endsLine(m_text, *comma + 1) ? *comma + 1 : skipBlanks(m_text, *comma + 1);
        if (startsLine(m_text, range.begin) && endsLine(m_text, range.end))
            range = {lineStart(m_text, range.begin), nextLineStart(m_text, range.end)};
        addDeletion(splices, range);
    }
    return splices;
}

} // namespace jobsmith::yaml
