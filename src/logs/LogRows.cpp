#include "logs/LogRows.h"

namespace jobsmith {
namespace {

int cellsOf(QChar c, int column)
{
    constexpr int tabStop = 8;
    if (c == u'\t')
        return tabStop - column % tabStop;
    if (c.unicode() < 0x300)
        return 1;
    if (c.isLowSurrogate() || c.isMark())
        return 0;
    return c.unicode() >= 0x2e80 && c != QChar::ReplacementCharacter ? 2 : 1;
}

QList<qsizetype> rowStartsOf(const QString &text, int columns)
{
    QList<qsizetype> starts{0};
    int used = 0;
    for (qsizetype at = 0; at < text.size(); ++at) {
        if (used > 0 && used + cellsOf(text[at], used) > columns) {
            starts.append(at);
            used = 0;
        }
        used += cellsOf(text[at], used);
    }
    return starts;
}

qsizetype rowIndexOf(const LogRows::Line &line, qsizetype column)
{
    return std::ranges::upper_bound(line.rowStarts, column) - line.rowStarts.begin() - 1;
}

} // namespace

void LogRows::open(const LogSpan &span)
{
    m_file.open(span);
    m_lines.clear();
}

bool LogRows::refresh()
{
    const bool hasChanged = m_file.refresh();
    if (hasChanged)
        m_lines.clear();
    return hasChanged;
}

void LogRows::setWidth(int columns)
{
    if (std::exchange(m_columns, columns) != columns)
        m_lines.clear();
}

LogRows::Line LogRows::lineAt(qint64 start)
{
    if (const Line *known = m_lines[start])
        return *known;
    Line line{styledTextOf(viewOf(m_file.lineAt(start))), m_file.nextLine(start)};
    line.rowStarts = rowStartsOf(line.styled.text, m_columns);
    constexpr qsizetype overhead = 200;
    m_lines.insert(start, new Line(line),
                   line.styled.text.size() + 8 * line.styled.changes.size() + overhead);
    return line;
}

LogPlace LogRows::last()
{
    const qint64 start = m_file.lineStart(std::max(m_file.end() - 1, m_file.begin()));
    return {start, lineAt(start).rowStarts.last()};
}

LogPlace LogRows::rowOf(LogPlace place)
{
    const Line line = lineAt(place.line);
    return {place.line, line.rowStarts[rowIndexOf(line, place.column)]};
}

qsizetype LogRows::endOf(LogPlace row)
{
    const Line line = lineAt(row.line);
    return line.rowStarts.value(rowIndexOf(line, row.column) + 1, line.styled.text.size());
}

LogPlace LogRows::moved(LogPlace row, int count)
{
    Line line = lineAt(row.line);
    qsizetype index = rowIndexOf(line, row.column) + count;
    while (index < 0 && row.line > m_file.begin()) {
        line = lineAt(row.line = m_file.lineStart(row.line - 1));
        index += line.rowStarts.size();
    }
    while (index >= line.rowStarts.size() && line.next < m_file.end()) {
        index -= line.rowStarts.size();
        line = lineAt(row.line = line.next);
    }
    return {row.line, line.rowStarts[std::clamp<qsizetype>(index, 0, line.rowStarts.size() - 1)]};
}

std::optional<QString> LogRows::textBetween(LogPlace from, LogPlace to, qint64 limit)
{
    if (to.line - from.line > limit)
        return std::nullopt;
    const QByteArray whole = m_file.read(from.line, to.line);
    QString text;
    qsizetype start = 0;
    for (qsizetype end = 0; (end = whole.indexOf('\n', start)) >= 0; start = end + 1)
        text += styledTextOf(slice(viewOf(whole), {start, end})).text + u'\n';
    text += styledTextOf(viewOf(whole).substr(start)).text
            + lineAt(to.line).styled.text.left(to.column);
    return text.mid(from.column);
}

} // namespace jobsmith
