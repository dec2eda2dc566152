#pragma once

#include <QDateTime>
#include <QStringList>

#include <optional>

namespace jobsmith::cli {

/// Rows in aligned columns. An empty cell shows as a dash, so that `awk` counts columns right.
QByteArray formatTable(QList<QStringList> rows);

QString cellOf(std::optional<int> number);
QString cellOf(const QDateTime &time);
QString metricCell(std::optional<double> number);

} // namespace jobsmith::cli
