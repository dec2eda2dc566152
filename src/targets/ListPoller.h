#pragma once

#include "targets/Cluster.h"

#include <QDeadlineTimer>
#include <QTimer>

namespace jobsmith {

/// Keeps the history up to date with one cluster's jobs, by one list at intervals.
class ListPoller : public QObject
{
    Q_OBJECT

public:
    ListPoller(Cluster &cluster, QObject *parent);

    Cluster &cluster() const { return m_cluster; }
    /// Asks soon, and then at intervals. An answer to an earlier query is dropped.
    void start(const RunQuery &query);
    void stop();

    /// How many jobs the cluster has beyond the query's limit.
    qint64 remaining() const { return m_remaining; }
    /// Unset while the cluster answers.
    const std::optional<Error> &problem() const { return m_problem; }

signals:
    void polled();

private:
    void poll();

    Cluster &m_cluster;
    RunQuery m_query;
    QTimer m_timer;
    std::unique_ptr<QObject> m_request; ///< The context of the list that is being asked for.
    QDeadlineTimer m_earliest;
    net::Backoff m_pauses;
    qint64 m_remaining = 0;
    std::optional<Error> m_problem;
};

} // namespace jobsmith
