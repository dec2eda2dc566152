#pragma once

#include "runs/Run.h"

#include <QAbstractTableModel>

namespace jobsmith {

/// Runs, the latest first. It is never reset, so selection and scroll position hold.
class RunsModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column { State, Name, Target, User, Submitted, Duration, ExitCode, Id, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    /// Updates the runs that it has, and puts the others on top, the last of them topmost.
    void merge(const QList<Run> &runs);
    /// Tells views that the durations of unfinished runs have grown.
    void tick();

    const Run &runAt(int row) const { return m_runs[m_runs.size() - 1 - row]; }
    /// Invalid for a run that it does not have.
    QModelIndex indexOf(const QString &runId) const;

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QList<Run> m_runs; ///< The latest last, so that positions never change.
    QHash<QString, qsizetype> m_positions;
};

} // namespace jobsmith
