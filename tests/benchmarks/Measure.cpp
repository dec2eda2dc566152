#include "benchmarks/Measure.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QTimer>

namespace jobsmith {

namespace {

bool hasMissed = false;

void printVerdict(bool isMet)
{
    hasMissed = hasMissed || !isMet;
    std::printf(": %s\n", isMet ? "met" : "MISSED");
    std::fflush(stdout);
}

} // namespace

double millisecondsOf(const Work &work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return double(timer.nsecsElapsed()) / 1e6;
}

double medianOf(QList<double> samples)
{
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
}

QList<double> measure(int rounds, const QList<Work> &works)
{
    QList<QList<double>> times(works.size());
    for (int round = 0; round < rounds; ++round) {
        for (qsizetype i = 0; i < works.size(); ++i) {
            // Warm up, or it would pay for the caches and memory that the other work left behind.
            if (works.size() > 1)
                works[i]();
            times[i].append(millisecondsOf(works[i]));
        }
    }
    QList<double> medians;
    std::ranges::transform(times, std::back_inserter(medians), medianOf);
    return medians;
}

double longestStall(const std::function<bool()> &isDone)
{
    QEventLoop loop;
    QTimer pulse;
    QElapsedTimer sincePulse;
    const QDeadlineTimer deadline(120'000);
    double longest = 0;
    QObject::connect(&pulse, &QTimer::timeout, &loop, [&] {
        longest = std::max(longest, double(sincePulse.nsecsElapsed()) / 1e6);
        if (deadline.hasExpired())
            qFatal("What was being measured has not happened.");
        if (isDone())
            loop.quit();
        sincePulse.start();
    });
    sincePulse.start();
    pulse.start(1);
    loop.exec();
    return longest;
}

void waitUntil(const std::function<bool()> &isDone)
{
    longestStall(isDone);
}

void reportRatio(const char *what, double value, const char *baseline, double baselineValue,
                 double goal, const char *unit)
{
    std::printf("  %-36s %7.2f %s = %.2f x %s (%.2f %s), goal %g x", what, value, unit,
                value / baselineValue, baseline, baselineValue, unit, goal);
    printVerdict(value / baselineValue <= goal);
}

void reportLimit(const char *what, double value, double limit, const char *unit,
                 const char *baseline, double baselineValue)
{
    std::printf("  %-36s %7.2f %s", what, value, unit);
    if (baseline)
        std::printf(", beside %.2f for %s", baselineValue, baseline);
    std::printf(", goal %g %s", limit, unit);
    printVerdict(value < limit);
}

bool areGoalsMet()
{
    return !hasMissed;
}

} // namespace jobsmith
