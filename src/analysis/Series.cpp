#include "analysis/Series.h"

#include <QLocale>
#include <QRegularExpression>

#include <cmath>

namespace jobsmith {

using namespace Qt::StringLiterals;

namespace {

constexpr qsizetype valuesOfABlock = 64;

void add(Series::Sample &sample, const Series::Sample &other)
{
    sample.low = std::min(sample.low, other.low);
    sample.high = std::max(sample.high, other.high);
    sample.sum += other.sum;
    sample.count += other.count;
    sample.hasNonFinite = sample.hasNonFinite || other.hasNonFinite;
}

int worthOf(const QString &name)
{
    if (name.contains("loss"_L1, Qt::CaseInsensitive))
        return 3;
    return name.contains("acc"_L1, Qt::CaseInsensitive) ? 2 : int(rankAsStep(name) == 0);
}

Series::Sample sampleOf(double value)
{
    return std::isfinite(value) ? Series::Sample{0, value, value, value, 1}
                                : Series::Sample{.hasNonFinite = true};
}

} // namespace

void Series::append(double value, const QString &stepName, double step)
{
    if (m_values.isEmpty())
        m_stepName = stepName;
    if (!m_stepName.isEmpty() && stepName == m_stepName && std::isfinite(step)
        && (m_steps.isEmpty() || step > m_steps.last())) {
        m_steps.append(step);
    } else if (!m_stepName.isEmpty()) {
        m_stepName.clear();
        m_steps = {};
    }
    if (m_values.size() % valuesOfABlock == 0)
        m_blocks.emplace_back();
    add(m_blocks.last(), sampleOf(value));
    m_values.append(value);
}

void Series::append(const Series &later)
{
    for (qsizetype index = 0; index < later.m_values.size(); ++index)
        append(later.m_values[index], later.m_stepName, later.m_steps.value(index));
}

QList<Series::Sample> Series::outline(qsizetype count, bool byStep) const
{
    const qsizetype size = m_values.size();
    qsizetype width = std::max<qsizetype>((size + count - 1) / count, 1);
    const qsizetype stride = width >= valuesOfABlock ? valuesOfABlock : 1;
    width = (width + stride - 1) / stride * stride;

    QList<Sample> samples;
    for (qsizetype first = 0; first < size; first += width) {
        const qsizetype end = std::min(first + width, size);
        const qsizetype middle = (first + end - 1) / 2;
        Sample sample{byStep && !m_steps.isEmpty() ? m_steps[middle] : double(middle + 1)};
        for (qsizetype index = first; index < end; index += stride)
            add(sample, stride == 1 ? sampleOf(m_values[index]) : m_blocks[index / stride]);
        samples.append(sample);
    }
    return samples;
}

const Series *Metrics::find(const QString &name) const
{
    const auto found = std::ranges::find(series, name, &Series::name);
    return found == series.end() ? nullptr : &*found;
}

void Metrics::append(const Metrics &later)
{
    for (const Series &more : later.series) {
        if (const auto known = std::ranges::find(series, more.name(), &Series::name);
            known != series.end())
            known->append(more);
        else if (series.size() < mostSeries)
            series.append(more);
    }
}

QStringList Metrics::names() const
{
    QStringList all;
    std::ranges::transform(series, std::back_inserter(all), &Series::name);
    return all;
}

int rankAsStep(const QString &name)
{
    static const QStringList counters{u"epoch"_s, u"iteration"_s, u"iter"_s, u"step"_s,
                                      u"global_step"_s};
    return int(counters.indexOf(name.toLower())) + 1;
}

QString mainMetricOf(const QStringList &names)
{
    const auto best = std::ranges::max_element(names, {}, worthOf);
    return best == names.end() ? QString() : *best;
}

bool isLowerBetter(const QString &metric)
{
    static const QRegularExpression words(
        uR"((?i)loss|err|perplex|cost|time|latency|(?<![a-z])(r?mse|mae|mape|ppl|nll|[wc]er|fid)(?![a-z]))"_s);
    return metric.contains(words);
}

QString numberText(double value, int digits)
{
    if (std::isnan(value))
        return u"NaN"_s;
    if (std::trunc(value) == value && std::abs(value) < 1e12)
        return QString::number(qint64(value));
    return QString::number(value, 'g', digits > 0 ? digits : QLocale::FloatingPointShortest);
}

qsizetype mostTellingOf(const QList<Metrics> &ofTasks)
{
    const auto worth = [](const Metrics &metrics) {
        return std::pair(worthOf(mainMetricOf(metrics.names())) > 1, !metrics.series.isEmpty());
    };
    return ofTasks.size() < 2 ? 0 : std::ranges::max_element(ofTasks, {}, worth) - ofTasks.begin();
}

} // namespace jobsmith
