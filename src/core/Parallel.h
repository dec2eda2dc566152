#pragma once

#include <QThread>

#include <atomic>
#include <future>
#include <vector>

namespace jobsmith {

/// Calls `take(make(index))` for each index below `count`, on several threads, and waits for them.
/// `make` runs on all at once. `take` runs on one at a time and in order, on the thread whose cache
/// has the value.
template <typename Make, typename Take>
void makeInParallel(qsizetype count, const Make &make, const Take &take)
{
    constexpr qsizetype mostThreads = 4;
    std::atomic<qsizetype> nextToMake = 0;
    std::atomic<qsizetype> nextToTake = 0;
    const auto work = [&]() noexcept {
        for (qsizetype index = nextToMake++; index < count; index = nextToMake++) {
            const auto value = make(index);
            for (qsizetype turn = nextToTake; turn != index; turn = nextToTake)
                nextToTake.wait(turn);
            take(value);
            ++nextToTake;
            nextToTake.notify_all();
        }
    };
    const qsizetype threads =
        std::min({count, mostThreads, qsizetype(QThread::idealThreadCount())});
    // Where the user may start no more threads, std::async() leaves all the work to this one.
    std::vector<std::future<void>> helpers;
    while (std::ssize(helpers) + 1 < threads)
        helpers.push_back(std::async(work));
    work();
}

} // namespace jobsmith
