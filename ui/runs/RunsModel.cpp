#include "ui/runs/RunsModel.h"

#include "ui/runs/RunPresentation.h"

namespace jobsmith {

void RunsModel::merge(const QList<Run> &runs)
{
    QList<Run> added;
    for (const Run &run : runs) {
        if (const QModelIndex first = indexOf(run.id); first.isValid()) {
            m_runs[m_positions[run.id]] = run;
            emit dataChanged(first, first.siblingAtColumn(ColumnCount - 1));
        } else {
            added.append(run);
        }
    }
    if (added.isEmpty())
        return;
    beginInsertRows({}, 0, int(added.size()) - 1);
    for (const Run &run : std::as_const(added)) {
        m_positions.insert(run.id, m_runs.size());
        m_runs.append(run);
    }
    endInsertRows();
}

void RunsModel::tick()
{
    for (int row = 0; row < rowCount(); ++row) {
        if (!runAt(row).isFinished())
            emit dataChanged(index(row, Duration), index(row, Duration));
    }
}

QModelIndex RunsModel::indexOf(const QString &runId) const
{
    const auto found = m_positions.constFind(runId);
    return found == m_positions.cend() ? QModelIndex() : index(int(m_runs.size() - 1 - *found), 0);
}

int RunsModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_runs.size());
}

int RunsModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant RunsModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const Run &run = runAt(index.row());
    if (role == Qt::DecorationRole && index.column() == State)
        return stateIcon(run.state);
    if (role != Qt::DisplayRole)
        return {};
    switch (index.column()) {
    case State:
        return stateLabel(run.state);
    case Name:
        return run.name;
    case Target:
        return run.target;
    case User:
        return run.user;
    case Submitted:
        return run.submitted.toLocalTime().toString(u"yyyy-MM-dd HH:mm");
    case Duration:
        return durationLabel(run);
    case ExitCode:
        return run.exitCode ? QString::number(*run.exitCode) : QString();
    default:
        return run.id;
    }
}

QVariant RunsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{tr("State"),     tr("Name"),     tr("Target"),    tr("User"),
                       tr("Submitted"), tr("Duration"), tr("Exit code"), tr("Id")}
        .value(section);
}

} // namespace jobsmith
