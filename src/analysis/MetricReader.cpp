#include "analysis/MetricReader.h"

#include "analysis/EventFiles.h"
#include "analysis/ParsedLines.h"
#include "core/Lines.h"
#include "core/Parallel.h"

#include <cmath>

namespace jobsmith {
namespace {

constexpr qint64 mostValues = 20'000'000;
constexpr size_t mostKnownNames = 2000;

bool isSame(const Reading &one, const Reading &other)
{
    return one.name == other.name
           && (one.value == other.value || (std::isnan(one.value) && std::isnan(other.value)));
}

/// Up to the end of the last line break. A final carriage return may be only the first half of one.
qsizetype closedSizeOf(std::string_view text)
{
    return lineStart(text, std::ssize(text) - (text.ends_with('\r') ? 1 : 0));
}

/// Runs of whole lines, each long enough to be worth a thread.
QList<TextRange> partsOf(std::string_view text)
{
    constexpr qsizetype partSize = 64 << 10;
    QList<TextRange> parts;
    for (qsizetype begin = 0; begin < std::ssize(text); begin = parts.last().end)
        parts.append(
            {begin, nextLineStart(text, std::min<qsizetype>(begin + partSize, std::ssize(text)))});
    return parts;
}

} // namespace

bool MetricReader::isFull() const
{
    return m_count >= mostValues;
}

Metrics MetricReader::read(bool isWhole)
{
    Metrics metrics;
    readInto(metrics, isWhole);
    return metrics;
}

void MetricReader::readInto(Metrics &metrics, bool isWhole)
{
    LogFile file(m_log);
    const qint64 end = isFull() ? m_offset : std::min(file.end(), m_offset + bytesAtOnce);
    const QByteArray bytes = file.read(m_offset, end);
    m_isBehind = !bytes.isEmpty() && end < file.end();

    std::string_view text = viewOf(bytes);
    const qsizetype closed = closedSizeOf(text);
    // A line that fills a whole read is cut, or it would wait for ever.
    if (m_isBehind ? bytes.size() - closed < bytesAtOnce : !isWhole)
        text = text.substr(0, closed);
    const QList<TextRange> parts = partsOf(text);
    const auto parse = [&](qsizetype index) { return ParsedLines(viewOf(bytes), parts[index]); };
    makeInParallel(parts.size(), parse, [&](const ParsedLines &part) {
        for (const ParsedLines::Line &line : part.lines())
            take(line.text, line.isOverwritten, part.readingsOf(line), metrics);
    });
    m_offset += std::ssize(text);
}

const MetricReader::Name &MetricReader::nameOf(const Reading &reading)
{
    auto known = m_names.find(reading.name);
    if (known == m_names.end()) {
        const QString text = toQString(reading.name);
        known =
            m_names.emplace(reading.name, Name{reading.name, text, kindOf(text), rankAsStep(text)})
                .first;
    }
    return known->second;
}

void MetricReader::take(std::string_view text, bool isOverwritten,
                        std::span<const Reading> readings, Metrics &metrics)
{
    const std::vector<Reading> cells = m_table.take(text);
    // These show running means, which are final only at the end of the line.
    if (isOverwritten && (!cells.empty() || isKerasBar(text)))
        return;
    if (!cells.empty())
        readings = cells;
    // A bar is drawn more often than its figures change.
    const bool isRedrawn = std::ranges::equal(readings, m_overwritten, isSame);
    if (!isOverwritten)
        m_overwritten.clear();
    else if (!trimmed(text).empty())
        m_overwritten.assign(readings.begin(), readings.end());
    if (isRedrawn || readings.empty())
        return;

    if (m_names.size() > mostKnownNames)
        m_names.clear();
    bool hasSetting = false;
    bool showsTraining = false;
    m_namesOfLine.resize(readings.size());
    for (size_t index = 0; index < readings.size(); ++index) {
        // Most lines have the names of the one before.
        Name &name = m_namesOfLine[index];
        if (name.spelling != readings[index].name)
            name = nameOf(readings[index]);
        const NameKind kind = name.kind;
        hasSetting = hasSetting || kind == NameKind::Setting;
        showsTraining = showsTraining || kind == NameKind::Result || kind == NameKind::Counter;
    }
    if (hasSetting && (!showsTraining || isConfiguration(text)))
        return;
    if (showsTraining && !std::exchange(m_hasSeenTraining, true)) {
        metrics.dropConfiguration();
        metrics.endsPreamble = true;
    }
    record(readings, metrics);
}

void MetricReader::record(std::span<const Reading> readings, Metrics &metrics)
{
    const size_t finest =
        std::ranges::max_element(m_namesOfLine, {}, &Name::rankAsStep) - m_namesOfLine.begin();
    const Name &counter = m_namesOfLine[finest];
    if (counter.rankAsStep == 1 && (readings[finest].isOnlyAxis || readings.size() == 1))
        m_epoch = {counter.text, readings[finest].value};
    const QString &stepName = counter.rankAsStep > 0 ? counter.text : m_epoch.first;
    const double step = counter.rankAsStep > 0 ? readings[finest].value : m_epoch.second;
    for (size_t index = 0; index < readings.size(); ++index) {
        Name &name = m_namesOfLine[index];
        if (readings[index].isOnlyAxis || name.kind == NameKind::Noise)
            continue;
        const QList<Series> &known = metrics.series;
        if (name.place >= known.size() || known[name.place].name() != name.text)
            name.place = std::ranges::find(known, name.text, &Series::name) - known.begin();
        if (name.place == Metrics::mostSeries)
            continue;
        if (name.place == known.size())
            metrics.series.emplace_back(name.text);
        if (name.text == stepName)
            metrics.series[name.place].append(readings[index].value);
        else
            metrics.series[name.place].append(readings[index].value, stepName, step);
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

Metrics readMetrics(const LogSpan &log, bool isWhole)
{
    MetricReader reader(log);
    Metrics metrics;
    do
        reader.readInto(metrics, isWhole);
    while (reader.isBehind());
    return metrics;
}

Metrics readMetrics(const RunStore &store, const Run &run, const QList<TaskStatus> &tasks)
{
    QList<Metrics> all;
    for (const TaskStatus &task : tasks)
        all << readMetrics(attemptsOf(store, run, task).last().span, run.isFinished());
    return withEvents(all.value(mostTellingOf(all)), readEventFiles(eventFolderOf(store, run.id)));
}

} // namespace jobsmith
