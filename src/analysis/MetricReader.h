#pragma once

#include "analysis/MetricTable.h"
#include "analysis/Series.h"
#include "runs/Attempts.h"

#include <span>
#include <unordered_map>

namespace jobsmith {

/// Reads the metrics of one log as it grows. It is a value, and can be taken to another thread.
class MetricReader
{
public:
    static constexpr qint64 bytesAtOnce = 2 << 20;

    explicit MetricReader(LogSpan log = {})
        : m_log(std::move(log))
        , m_offset(m_log.begin)
    {
    }

    const LogSpan &log() const { return m_log; }
    /// Reads the metrics in the next part of the log. A last line without a break waits, unless the
    /// log `isWhole`.
    Metrics read(bool isWhole);
    /// The same, but adds them to those of the earlier parts.
    void readInto(Metrics &metrics, bool isWhole);
    /// Whether the last read has stopped short of the end.
    bool isBehind() const { return m_isBehind; }
    /// Whether it has stopped for good, because its values would take too much memory.
    bool isFull() const;

private:
    struct Name
    {
        std::string spelling;
        QString text;
        NameKind kind = NameKind::Other;
        int rankAsStep = 0;
        qsizetype place = 0; ///< Where its series was last found.
    };

    const Name &nameOf(const Reading &reading);
    void take(std::string_view text, bool isOverwritten, std::span<const Reading> readings,
              Metrics &metrics);
    void record(std::span<const Reading> readings, Metrics &metrics);

    LogSpan m_log;
    qint64 m_offset;
    qint64 m_count = 0;
    bool m_isBehind = false;
    bool m_hasSeenTraining = false;
    std::pair<QString, double> m_epoch; ///< From a line of its own, for the lines below that.
    MetricTable m_table;
    std::unordered_map<std::string, Name> m_names;
    std::vector<Name> m_namesOfLine;
    std::vector<Reading> m_overwritten; ///< From a progress bar's previous state.
};

/// The tasks in which to look for a run's metrics: the first of each role.
QList<TaskStatus> tasksWithMetrics(const Run &run);
QList<LogRef> logsWithMetrics(const Run &run);
/// Of a whole log.
Metrics readMetrics(const LogSpan &log, bool isWhole = true);
/// From the stored log of the most telling of `tasks`, in its latest attempt, and from the event
/// files that have been fetched.
Metrics readMetrics(const RunStore &store, const Run &run, const QList<TaskStatus> &tasks);

} // namespace jobsmith
