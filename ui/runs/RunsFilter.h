#pragma once

#include "runs/RunQuery.h"

#include <QSortFilterProxyModel>

namespace jobsmith {

class RunsModel;

/// The runs that match a query, the latest first.
class RunsFilter : public QSortFilterProxyModel
{
public:
    RunsFilter(RunsModel &runs, QObject *parent);

    void setQuery(const RunQuery &query);
    const Run &runAt(const QModelIndex &index) const;

protected:
    bool filterAcceptsRow(int row, const QModelIndex &parent) const override;
    bool lessThan(const QModelIndex &left, const QModelIndex &right) const override;

private:
    RunsModel &m_runs;
    RunQuery m_query;
};

} // namespace jobsmith
