#include "targets/ListPoller.h"

using namespace std::chrono_literals;

namespace jobsmith {
namespace {

// OpenPAI allows a user 120 lists a minute, and the portal and scripts want their share.
constexpr auto usualPause = 10s;
constexpr auto longestPause = 2min;
constexpr auto shortestPause = 1s;

} // namespace

ListPoller::ListPoller(Cluster &cluster, QObject *parent)
    : QObject(parent)
    , m_cluster(cluster)
    , m_pauses(usualPause, longestPause)
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &ListPoller::poll);
    connect(&cluster, &Cluster::runsChanged, this, [this] {
        if (m_timer.isActive())
            start(m_query);
    });
    connect(&cluster.account(), &Account::changed, this, [this] {
        if (m_timer.isActive() && m_problem && m_cluster.account().isSignedIn())
            start(m_query);
    });
}

void ListPoller::start(const RunQuery &query)
{
    stop();
    m_query = query;
    m_timer.start(int(m_earliest.remainingTime()));
}

void ListPoller::stop()
{
    m_request.reset();
    m_timer.stop();
}

void ListPoller::poll()
{
    m_earliest.setRemainingTime(shortestPause);
    m_request = std::make_unique<QObject>();
    m_cluster.listRuns(m_query, m_request.get(), [this](const Result<qint64> &total) {
        m_problem = problemOf(total);
        if (total) {
            m_remaining = std::max<qint64>(*total - m_query.limit, 0);
            m_pauses.reset();
        }
        m_timer.start(m_pauses.next());
        emit polled();
    });
}

} // namespace jobsmith
