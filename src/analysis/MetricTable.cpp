#include "analysis/MetricTable.h"

#include "core/Text.h"

#include <QRegularExpression>

#include <algorithm>
#include <charconv>

namespace jobsmith {

namespace {

constexpr size_t mostColumns = 40;

std::vector<std::string> wordsIn(std::string_view line)
{
    constexpr std::string_view gaps = " \t|";
    std::vector<std::string> words;
    for (size_t start = line.find_first_not_of(gaps);
         start != nowhere && words.size() < mostColumns;) {
        const size_t end = line.find_first_of(gaps, start);
        words.emplace_back(line.substr(start, end - start));
        start = line.find_first_not_of(gaps, end);
    }
    return words;
}

/// Empty unless `line` is a heading. Where wider gaps part the columns, "Train Loss" is one of
/// them.
std::vector<std::string> columnsIn(std::string_view line)
{
    if (line.empty() || !isOneOf(line.front(), "EeSsIi") || containsAnyOf(line, ":=,"))
        return {};
    static const QRegularExpression heading(
        uR"((?i)\A(epoch|step|iter|iteration|E +#)[\s|](?!.*\s\d).*loss)"_s);
    static const QRegularExpression wideGap(uR"(\s*[|\t]\s*|  +)"_s);
    const QString text = toQString(trimmed(line));
    if (!text.contains(heading))
        return {};
    std::vector<std::string> columns;
    for (const QString &column : text.split(wideGap, Qt::SkipEmptyParts).mid(0, mostColumns))
        columns.push_back(column.toStdString());
    if (columns.size() < 2)
        return wordsIn(line);
    if (columns[1] == "#") // spaCy's names for the epoch and the step.
        std::tie(columns[0], columns[1]) = std::pair("epoch", "step");
    return columns;
}

} // namespace

std::vector<Reading> MetricTable::take(std::string_view line)
{
    while (!line.empty() && isOneOf(line.front(), " \t|"))
        line.remove_prefix(1);
    if (line.empty() || !isDigit(line.front())) {
        if (std::vector<std::string> columns = columnsIn(line); !columns.empty())
            m_columns = std::move(columns);
        return {};
    }
    const std::vector<std::string> cells = m_columns.empty() ? m_columns : wordsIn(line);
    std::vector<Reading> readings;
    for (size_t column = 0; cells.size() >= m_columns.size() && column < m_columns.size();
         ++column) {
        const std::string &cell = cells[column];
        double value = 0;
        const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
        if (error != std::errc() || (column == 0 && *end != '\0' && *end != '/'))
            return {};
        if (column == 0 || *end == '\0')
            readings.push_back({m_columns[column], value, column == 0});
    }
    return readings;
}

} // namespace jobsmith
