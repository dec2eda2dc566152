#include "ui/runs/RunsFilter.h"

#include "ui/runs/RunsModel.h"

namespace jobsmith {

RunsFilter::RunsFilter(RunsModel &runs, QObject *parent)
    : QSortFilterProxyModel(parent)
    , m_runs(runs)
{
    setSourceModel(&runs);
    QSortFilterProxyModel::sort(RunsModel::Submitted, Qt::DescendingOrder);
}

void RunsFilter::setQuery(const RunQuery &query)
{
    m_query = query;
    invalidateRowsFilter();
}

const Run &RunsFilter::runAt(const QModelIndex &index) const
{
    return m_runs.runAt(mapToSource(index).row());
}

bool RunsFilter::filterAcceptsRow(int row, const QModelIndex & /*parent*/) const
{
    return m_query.matches(m_runs.runAt(row));
}

bool RunsFilter::lessThan(const QModelIndex &left, const QModelIndex &right) const
{
    const QDateTime &first = m_runs.runAt(left.row()).submitted;
    const QDateTime &second = m_runs.runAt(right.row()).submitted;
    return first == second ? left.row() > right.row() : first < second;
}

} // namespace jobsmith
