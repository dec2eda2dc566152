#include "formats/yamlfile/CommandList.h"

#include <QRegularExpression>

#include <algorithm>
#include <numeric>
#include <ranges>

namespace jobsmith {
namespace {

using yaml::Edit;
using yaml::Node;
using yaml::Value;

constexpr qsizetype mostComparisons = 250'000;
constexpr qsizetype mostItemsChangedInPlace = 20; // Each costs a reading of the file.

/// An item that YAML did not read as text is shown as written, so that editing it repairs it.
QString itemText(const yaml::Tree &tree, const Node &item)
{
    QString text = toQString(item.isScalar() ? item.text : tree.source(item));
    if (text.endsWith(u'\n'))
        text.chop(1);
    return text;
}

bool isEmptyLine(const QString &line)
{
    return line.trimmed().isEmpty();
}

/// Whether an item that began at line `index` would lose indentation when it is trimmed.
bool continuesAbove(const QStringList &lines, qsizetype index, qsizetype end)
{
    while (index < end && isEmptyLine(lines[index]))
        ++index;
    return index < end && lines[index].front().isSpace();
}

/// The line after the command that starts at `index`: past its heredoc, if it has a whole one.
qsizetype afterHeredoc(const QStringList &lines, qsizetype index, qsizetype end)
{
    static const QRegularExpression opening(uR"((?<!<)<<-?\s*["'\\]?([A-Za-z_]\w*))"_s);
    const QString word = opening.match(lines[index]).captured(1);
    for (qsizetype i = index + 1; i < end && !word.isEmpty(); ++i) {
        if (lines[i].trimmed() == word)
            return i + 1;
    }
    return index + 1;
}

QStringList groupIntoItems(const QStringList &lines, qsizetype begin, qsizetype end)
{
    static const QRegularExpression closing(uR"(^(fi|done|else|elif|esac)\b|^[})])"_s);
    QStringList items;
    while (begin < end) {
        qsizetype next = afterHeredoc(lines, begin, end);
        while (next < end && !isEmptyLine(lines[begin])
               && (continuesAbove(lines, next, end)
                   || (lines[next - 1].endsWith(u'\\') && !isEmptyLine(lines[next]))
                   || (next > begin + 1 && lines[next].contains(closing)))) {
            next = afterHeredoc(lines, next, end);
        }
        items.append(lines.sliced(begin, next - begin).join(u'\n'));
        begin = next;
    }
    return items;
}

/// Old items, and the new lines that take their place.
struct Gap
{
    qsizetype item, itemEnd;
    qsizetype line, lineEnd;
};

class Alignment
{
public:
    Alignment(QList<QStringList> items, const QStringList &lines)
        : m_items(std::move(items))
        , m_lines(lines)
    {
    }

    QList<Gap> gaps() const;

private:
    bool standsAt(qsizetype item, qsizetype line, qsizetype lineEnd) const;
    QList<Gap> split(Gap whole) const;

    QList<QStringList> m_items;
    const QStringList &m_lines;
};

bool Alignment::standsAt(qsizetype item, qsizetype line, qsizetype lineEnd) const
{
    const QStringList &lines = m_items[item];
    return line + lines.size() <= lineEnd
           && std::equal(lines.begin(), lines.end(), m_lines.begin() + line);
}

QList<Gap> Alignment::gaps() const
{
    Gap whole{0, m_items.size(), 0, m_lines.size()};
    while (whole.item < whole.itemEnd && standsAt(whole.item, whole.line, whole.lineEnd))
        whole.line += m_items[whole.item++].size();
    while (whole.item < whole.itemEnd) {
        const qsizetype line = whole.lineEnd - m_items[whole.itemEnd - 1].size();
        if (line < whole.line || !standsAt(whole.itemEnd - 1, line, whole.lineEnd))
            break;
        whole.lineEnd = line;
        --whole.itemEnd;
    }

    QList<Gap> result;
    for (Gap gap : split(whole)) {
        // Indented lines join the command above them.
        while (gap.item > 0 && continuesAbove(m_lines, gap.line, gap.lineEnd)) {
            if (!result.isEmpty() && result.last().itemEnd == gap.item
                && result.last().lineEnd == gap.line) {
                const Gap above = result.takeLast();
                gap = {above.item, gap.itemEnd, above.line, gap.lineEnd};
            } else {
                gap.line -= m_items[--gap.item].size();
            }
        }
        result.append(gap);
    }
    return result;
}

/// Splits a gap around the longest common subsequence of its items and lines.
QList<Gap> Alignment::split(Gap whole) const
{
    const qsizetype height = whole.itemEnd - whole.item + 1;
    const qsizetype width = whole.lineEnd - whole.line + 1;
    if (height * width > mostComparisons)
        return {whole};

    std::vector<int> table(height * width);
    const auto kept = [&](qsizetype item, qsizetype line) -> int & {
        return table[(item - whole.item) * width + line - whole.line];
    };
    const auto keptWith = [&](qsizetype item, qsizetype line) {
        return standsAt(item, line, whole.lineEnd) ? 1 + kept(item + 1, line + m_items[item].size())
                                                   : -1;
    };
    for (qsizetype item = whole.itemEnd - 1; item >= whole.item; --item) {
        for (qsizetype line = whole.lineEnd - 1; line >= whole.line; --line)
            kept(item, line) =
                std::max({keptWith(item, line), kept(item + 1, line), kept(item, line + 1)});
    }

    QList<Gap> result{whole};
    for (qsizetype item = whole.item, line = whole.line;
         item < whole.itemEnd && line < whole.lineEnd;) {
        if (keptWith(item, line) == kept(item, line)) {
            result.last().itemEnd = item;
            result.last().lineEnd = line;
            line += m_items[item++].size();
            result.append({item, whole.itemEnd, line, whole.lineEnd});
        } else if (kept(item + 1, line) == kept(item, line)) {
            ++item;
        } else {
            ++line;
        }
    }
    return result;
}

/// For each place, the item that the new lines have there. Only an item that both versions have
/// exactly once can be told to have moved.
std::vector<qsizetype> newOrder(const QList<QStringList> &items, const QStringList &lines)
{
    QMultiHash<QString, qsizetype> places;
    for (qsizetype line = 0; line < lines.size(); ++line)
        places.insert(lines[line], line);
    QHash<QString, int> oldCounts;
    for (const QString &line : std::views::join(items))
        ++oldCounts[line];

    QList<qsizetype> movable;
    QMap<qsizetype, qsizetype> byNewLine;
    for (qsizetype item = 0; item < items.size(); ++item) {
        const QString &first = items[item].first();
        if (oldCounts[first] == 1 && places.count(first) == 1) {
            movable << item;
            byNewLine.insert(places.value(first), item);
        }
    }
    std::vector<qsizetype> order(items.size());
    std::iota(order.begin(), order.end(), 0);
    for (const qsizetype item : std::as_const(byNewLine))
        order[movable.takeFirst()] = item;
    return order;
}

QStringList itemsFor(const Gap &gap, const QList<const Node *> &old, const QStringList &lines)
{
    const bool replacesOneBlock = gap.itemEnd == gap.item + 1 && gap.line < gap.lineEnd
                                  && old[gap.item]->style == yaml::Style::Literal;
    if (replacesOneBlock && !lines[gap.line].isEmpty() && !lines[gap.lineEnd - 1].isEmpty())
        return {lines.sliced(gap.line, gap.lineEnd - gap.line).join(u'\n')};
    return groupIntoItems(lines, gap.line, gap.lineEnd);
}

std::vector<Value> valuesOf(const QStringList &items)
{
    std::vector<Value> values;
    for (const QString &item : items)
        values.push_back(Value::string(item));
    return values;
}

} // namespace

QString commandsText(const yaml::Tree &tree, const Node &list)
{
    QStringList items;
    for (const Node *item : list.items)
        items.append(itemText(tree, *item));
    return list.isList() ? items.join(u'\n') : itemText(tree, list);
}

std::vector<Edit> commandEdits(const yaml::Tree &tree, const yaml::Path &path, const QString &text)
{
    const Node &list = tree.root().at(path);
    QStringList lines = QString(text).replace("\r\n"_L1, "\n"_L1).split(u'\n');
    // The empty line that the caret has just moved to is not a command yet.
    const bool endedEmpty =
        !list.items.empty() && itemText(tree, *list.items.back()).section(u'\n', -1).isEmpty();
    while (!endedEmpty && lines.size() > 1 && lines.last().isEmpty())
        lines.removeLast();
    if (list.items.empty())
        return {Edit::set(path, Value::list(valuesOf(groupIntoItems(lines, 0, lines.size()))))};

    QList<QStringList> writtenLines;
    for (const Node *item : list.items)
        writtenLines.append(itemText(tree, *item).split(u'\n'));

    // Commands are moved first, so that their comments go with them.
    const std::vector<qsizetype> order = newOrder(writtenLines, lines);
    std::vector<Edit> edits;
    if (!std::ranges::is_sorted(order))
        edits.push_back(Edit::reorder(path, order));
    QList<const Node *> old;
    QList<QStringList> oldLines;
    for (const qsizetype from : order) {
        old << list.items[from];
        oldLines << writtenLines[from];
    }

    qsizetype shift = 0;
    for (const Gap &gap : Alignment(oldLines, lines).gaps()) {
        const QStringList items = itemsFor(gap, old, lines);
        const qsizetype oldCount = gap.itemEnd - gap.item;
        const qsizetype inPlace = std::min({oldCount, items.size(), mostItemsChangedInPlace});
        qsizetype index = gap.item + shift;
        for (qsizetype i = 0; i < inPlace; ++i) {
            const bool endsWithBreak = old[gap.item + i]->text.ends_with('\n');
            edits.push_back(Edit::set(path / index++,
                                      Value::string(endsWithBreak ? items[i] + u'\n' : items[i])));
        }
        if (items.size() > inPlace)
            edits.push_back(Edit::insert(path, index, valuesOf(items.sliced(inPlace))));
        if (oldCount > inPlace)
            edits.push_back(
                Edit::remove(path / (index + items.size() - inPlace), oldCount - inPlace));
        shift += items.size() - oldCount;
    }
    return edits;
}

} // namespace jobsmith
