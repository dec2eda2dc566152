#pragma once

// Private to the runs layer: how a run lies in a row of the history.

#include "runs/Run.h"

#include <QVariant>

class QSqlQuery;

namespace jobsmith {

QVariant toColumn(const QDateTime &time);
QVariant toColumn(const QList<TaskStatus> &tasks);
/// Null for a run on this computer.
QVariant clusterFactsOf(const Run &run);

Run toRun(const QSqlQuery &row);

} // namespace jobsmith
