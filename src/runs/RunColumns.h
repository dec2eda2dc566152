#pragma once

// Private to the runs layer: how a run lies in a row of the history.

#include "runs/Run.h"
#include "runs/RunSource.h"

#include <QVariant>

class QJsonArray;
class QSqlQuery;

namespace jobsmith {

QVariant toColumn(const QDateTime &time);
QVariant toColumn(const QList<TaskStatus> &tasks);
/// For a column, or for json_each(), which lets one statement take any number of values.
QVariant toJsonList(const QJsonArray &values);
/// Null for a run on this computer.
QVariant clusterFactsOf(const Run &run);

/// By name. Qt would search all columns for each value.
using ColumnIndexes = QHash<QString, int>;
ColumnIndexes columnIndexesOf(const QSqlQuery &row);
Run toRun(const QSqlQuery &row, const ColumnIndexes &columns);

QVariant originOf(const RunSource &source);
/// From the columns format, text and origin.
RunSource toSource(const QSqlQuery &row);
QDateTime toTime(const QVariant &column);

} // namespace jobsmith
