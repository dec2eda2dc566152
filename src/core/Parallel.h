#pragma once

#include <QThread>

#include <deque>
#include <future>

namespace jobsmith {

/// Calls `take(make(index))` for each index below `count`, in order and on this thread. Meanwhile,
/// other threads make the next few values, so `make` must change nothing that is shared.
template <typename Make, typename Take>
void makeInParallel(qsizetype count, const Make &make, const Take &take)
{
    constexpr int mostThreads = 4;
    const qsizetype lead = 2 * qsizetype(std::min(QThread::idealThreadCount(), mostThreads));
    // With both flags, a value is made here if the user may start no more threads.
    const auto policy =
        count > 1 ? std::launch::async | std::launch::deferred : std::launch::deferred;
    std::deque<std::future<std::invoke_result_t<Make, qsizetype>>> pending;
    for (qsizetype next = 0; next < count || !pending.empty(); pending.pop_front()) {
        while (next < count && std::ssize(pending) < lead)
            pending.push_back(std::async(policy, std::cref(make), next++));
        take(pending.front().get());
    }
}

} // namespace jobsmith
