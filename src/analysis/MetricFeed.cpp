#include "analysis/MetricFeed.h"

#include "core/Background.h"
#include "logs/LogMirror.h"

#include <QDeadlineTimer>

namespace jobsmith {

using namespace std::chrono_literals;

MetricFeed::MetricFeed(Workspace &workspace, QObject *parent)
    : QObject(parent)
    , m_workspace(workspace)
    , m_rounds(workspace, logsWithMetrics)
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &MetricFeed::read);
}

MetricFeed::Source MetricFeed::sourceFor(const Run &run)
{
    Source old = m_sources.take(run.id);
    // Until a cluster's log has been fetched, it is not settled where its copy lies.
    const auto isEmpty = [](const Metrics &metrics) { return metrics.series.isEmpty(); };
    if (old.run == run
        && (run.site() == Site::ThisComputer || !std::ranges::all_of(old.metrics, isEmpty)))
        return old;
    Source source{run};
    for (const TaskStatus &task : tasksWithMetrics(run)) {
        const LogSpan log = attemptsOf(m_workspace.runs(), run, task).last().span;
        const qsizetype known =
            std::ranges::find(old.readers, log, &MetricReader::log) - old.readers.begin();
        source.readers.append(old.readers.value(known, MetricReader(log)));
        source.metrics.append(old.metrics.value(known));
    }
    return source;
}

void MetricFeed::setRuns(const QList<Run> &runs)
{
    QHash<QString, Source> sources;
    QStringList order;
    for (const Run &run : runs) {
        order.append(run.id);
        sources.insert(run.id, sourceFor(run));
    }
    m_sources = std::move(sources);
    if (std::exchange(m_order, order) != order) {
        m_rounds.clear();
        m_isBehind = true;
    }
    setActive(m_isActive);
}

void MetricFeed::setActive(bool isActive)
{
    m_isActive = isActive;
    if (!isActive) {
        m_rounds.clear();
        m_reading.reset();
        return m_timer.stop();
    }
    for (const QString &runId : std::as_const(m_order)) {
        if (m_sources[runId].run.site() == Site::Cluster)
            m_rounds.add(runId);
    }
    if (!m_reading)
        m_timer.start(0ms);
}

const Metrics &MetricFeed::metricsOf(const QString &runId) const
{
    static const Metrics nothing;
    const auto source = m_sources.constFind(runId);
    return source == m_sources.cend() || source->metrics.isEmpty()
               ? nothing
               : source->metrics[mostTellingOf(source->metrics)];
}

QStringList MetricFeed::names() const
{
    QStringList all;
    for (const QString &runId : m_order)
        all += metricsOf(runId).names();
    all.removeDuplicates();
    return all;
}

bool MetricFeed::isFull() const
{
    return std::any_of(m_sources.begin(), m_sources.end(), [](const Source &source) {
        return std::ranges::any_of(source.readers, &MetricReader::isFull);
    });
}

void MetricFeed::read()
{
    QList<Source> orders;
    for (const QString &runId : std::as_const(m_order)) {
        const Source source = sourceFor(m_sources.value(runId).run);
        m_sources.insert(runId, source);
        orders.append({source.run, source.readers});
    }
    m_reading = std::make_unique<QObject>();
    const auto readOn = [orders](const IsCancelled &isCancelled) {
        // A turn is short, so that curves grow in view and taking them up is quick.
        const QDeadlineTimer deadline(150ms);
        QList<Source> news;
        for (Source source : orders) {
            for (MetricReader &reader : source.readers) {
                const bool isWhole = source.run.isFinished()
                                     && (source.run.site() == Site::ThisComputer
                                         || LogMirror(reader.log().path).mark().isComplete);
                source.metrics.append(reader.read(isWhole));
            }
            news.append(source);
            const bool hasMore = std::ranges::any_of(source.readers, &MetricReader::isBehind);
            if (isCancelled() || (hasMore && deadline.hasExpired()))
                break;
        }
        return news;
    };
    inBackground(m_reading.get(), readOn, std::bind_front(&MetricFeed::take, this));
}

void MetricFeed::take(const QList<Source> &news)
{
    m_reading.release()->deleteLater();
    const bool wasBehind = std::exchange(m_isBehind, false);
    bool hasGrown = false;
    QSet<QString> unread(m_order.begin(), m_order.end());
    for (const Source &read : news) {
        const auto source = m_sources.find(read.run.id);
        if (source == m_sources.end() || source->run != read.run)
            continue;
        unread.remove(read.run.id);
        source->readers = read.readers;
        for (qsizetype log = 0; log < read.metrics.size(); ++log) {
            source->metrics[log].append(read.metrics[log]);
            hasGrown = hasGrown || !read.metrics[log].series.isEmpty();
            m_isBehind = m_isBehind || read.readers[log].isBehind();
        }
    }
    m_isBehind = m_isBehind || !unread.isEmpty();
    const auto mayGrow = [](const Source &source) {
        return !source.run.isFinished() || source.run.site() == Site::Cluster;
    };
    if (m_isBehind || std::any_of(m_sources.cbegin(), m_sources.cend(), mayGrow))
        m_timer.start(m_isBehind ? 0ms : 400ms);
    if (hasGrown || wasBehind != m_isBehind)
        emit changed();
}

} // namespace jobsmith
