#include "analysis/MetricReader.h"

#include "logs/TerminalText.h"

#include <cmath>

namespace jobsmith {
namespace {

constexpr qint64 mostValues = 20'000'000;

bool isSame(const Reading &one, const Reading &other)
{
    return one.name == other.name
           && (one.value == other.value || (std::isnan(one.value) && std::isnan(other.value)));
}

} // namespace

bool MetricReader::isFull() const
{
    return m_count >= mostValues;
}

Metrics MetricReader::read(bool isWhole)
{
    LogFile file(m_log);
    const qint64 end = isFull() ? m_offset : std::min(file.end(), m_offset + bytesAtOnce);
    const QByteArray bytes = file.read(m_offset, end);
    m_isBehind = !bytes.isEmpty() && end < file.end();

    Metrics metrics;
    std::string plain;
    std::string_view rest = viewOf(bytes);
    while (!rest.empty()) {
        const size_t size = std::ranges::find_if(rest, isLineBreak) - rest.begin();
        const std::string_view ending =
            rest.substr(size, rest.substr(size).starts_with("\r\n") ? 2 : 1);
        // A carriage return may be the first half of a line break.
        const bool isOpen = ending.empty() || (ending == "\r" && size + 1 == rest.size());
        if (isOpen && (m_isBehind ? std::ssize(rest) < bytesAtOnce : !isWhole))
            break;
        stripEscapes(lastStateOf(rest.substr(0, size)), plain);
        take(plain, ending == "\r" && !isOpen, metrics);
        rest.remove_prefix(size + ending.size());
    }
    m_offset += bytes.size() - std::ssize(rest);
    return metrics;
}

void MetricReader::take(std::string_view text, bool isOverwritten, Metrics &metrics)
{
    if (isOverwritten && isKerasBar(text))
        return;
    const std::vector<Reading> readings = readingsIn(text);
    // A bar is drawn more often than its figures change.
    const bool isRedrawn = std::ranges::equal(readings, m_overwritten, isSame);
    if (!isOverwritten || !trimmed(text).empty())
        m_overwritten = isOverwritten ? readings : std::vector<Reading>();
    if (isRedrawn || readings.empty())
        return;

    QStringList names;
    for (const Reading &reading : readings)
        names.append(toQString(reading.name));
    const qsizetype step = std::ranges::max_element(names, {}, rankAsStep) - names.begin();
    const QString stepName = rankAsStep(names[step]) > 0 ? names[step] : QString();
    for (qsizetype index = 0; index < names.size(); ++index) {
        const qsizetype place =
            std::ranges::find(metrics.series, names[index], &Series::name) - metrics.series.begin();
        if (place == Metrics::mostSeries)
            continue;
        if (place == metrics.series.size())
            metrics.series.emplace_back(names[index]);
        metrics.series[place].append(readings[index].value, index == step ? QString() : stepName,
                                     readings[step].value);
        ++m_count;
    }
}

QList<TaskStatus> tasksWithMetrics(const Run &run)
{
    constexpr qsizetype mostRoles = 4;
    QList<TaskStatus> tasks = run.tasks;
    tasks.removeIf([](const TaskStatus &task) { return task.index > 0; });
    return tasks.mid(0, mostRoles);
}

QList<LogRef> logsWithMetrics(const Run &run)
{
    QList<LogRef> logs;
    for (const TaskStatus &task : tasksWithMetrics(run))
        logs.append(LogRef::of(run, task));
    return logs;
}

Metrics readMetrics(const RunStore &store, const Run &run, const QList<TaskStatus> &tasks)
{
    QList<Metrics> all;
    for (const TaskStatus &task : tasks) {
        MetricReader reader(attemptsOf(store, run, task).last().span);
        Metrics &metrics = all.emplace_back();
        do
            metrics.append(reader.read(run.isFinished()));
        while (reader.isBehind());
    }
    return all.value(mostTellingOf(all));
}

} // namespace jobsmith
