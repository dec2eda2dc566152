#include "cli/Table.h"

#include "analysis/Series.h"
#include "cli/Session.h"
#include "core/Time.h"

namespace jobsmith::cli {

QByteArray formatTable(QList<QStringList> rows)
{
    QList<qsizetype> widths;
    for (QStringList &row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (qsizetype column = 0; column < row.size(); ++column) {
            row[column] = row[column].isEmpty() ? u"-"_s : oneLine(row[column]);
            widths[column] = std::max(widths[column], row[column].size());
        }
    }
    QString text;
    for (const QStringList &row : std::as_const(rows)) {
        for (qsizetype column = 0; column + 1 < row.size(); ++column)
            text += row[column].leftJustified(widths[column] + 2);
        text += row.last() + u'\n';
    }
    return text.toUtf8();
}

QString cellOf(std::optional<int> number)
{
    return number ? QString::number(*number) : QString();
}

QString cellOf(const QDateTime &time)
{
    return timeText(time);
}

QString metricCell(std::optional<double> number)
{
    return number ? numberText(*number) : QString();
}

} // namespace jobsmith::cli
