#include "analysis/MetricCsv.h"

namespace jobsmith {

QByteArray csvText(const QString &text)
{
    const QString start = text.trimmed().left(1).normalized(QString::NormalizationForm_KC);
    const bool mayCompute = (!start.isEmpty() && u"=+-@"_s.contains(start))
                            || text.startsWith(u'\t') || text.startsWith(u'\r');
    return (mayCompute ? "\"'" : "\"") + text.toUtf8().replace('"', "\"\"") + '"';
}

QByteArray toCsv(const QList<RunMetrics> &runs)
{
    // A spreadsheet would take -inf for a formula.
    const auto number = [](double value) {
        return qIsFinite(value) ? numberText(value).toLatin1() : csvText(numberText(value));
    };
    QByteArray csv = "\xef\xbb\xbf\"run\",\"name\",\"metric\",\"index\",\"step\",\"value\"\r\n";
    for (const auto &[run, metrics] : runs) {
        for (const Series &series : metrics.series) {
            const QByteArray start =
                csvText(run.id) + ',' + csvText(run.name) + ',' + csvText(series.name()) + ',';
            for (qsizetype index = 0; index < series.values().size(); ++index) {
                csv += start + QByteArray::number(index + 1) + ','
                       + (series.steps().isEmpty() ? QByteArray() : number(series.steps()[index]))
                       + ',' + number(series.values()[index]) + "\r\n";
            }
        }
    }
    return csv;
}

} // namespace jobsmith
