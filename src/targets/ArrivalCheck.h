#pragma once

#include "core/Result.h"
#include "net/Backoff.h"

#include <QDeadlineTimer>

class QObject;

namespace jobsmith {

/// Finds out whether something has arrived on a cluster, after the reply to sending it was lost.
/// All looks of one check share its deadline. Copies share their state.
class ArrivalCheck
{
public:
    enum class Finding {
        Arrived,
        Absent,
        Namesake, ///< Something else has its name.
        Unknown,  ///< The cluster did not tell in time.
    };
    /// With `AwaitIt`, it is absent only if it still is at the deadline.
    enum class IfAbsent { SaySo, AwaitIt };
    using Look = std::function<void(const Callback<Finding> &)>;

    ArrivalCheck();

    /// Looks after a pause, and again after each transient error.
    void run(const Look &look, IfAbsent ifAbsent, QObject *context,
             const std::function<void(Finding)> &done) const;
    bool hasTimeLeft() const { return !m_deadline.hasExpired(); }

private:
    QDeadlineTimer m_deadline;
    std::shared_ptr<net::Backoff> m_pauses;
};

} // namespace jobsmith
