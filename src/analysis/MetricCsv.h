#pragma once

#include "analysis/Series.h"
#include "runs/Run.h"

namespace jobsmith {

struct RunMetrics
{
    Run run;
    Metrics metrics;
};

/// One row for each value: run, name, metric, index, step, value. It has a byte order mark, by
/// which spreadsheets know UTF-8.
QByteArray toCsv(const QList<RunMetrics> &runs);
/// Quoted, and kept from being taken for a formula.
QByteArray csvText(const QString &text);

} // namespace jobsmith
