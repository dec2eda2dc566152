#include "analysis/Series.h"

#include <QLocale>

#include <cmath>
#include <ranges>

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

void add(Series::Sample &sample, double value)
{
    if (std::isfinite(value)) {
        sample.low = std::min(sample.low, value);
        sample.high = std::max(sample.high, value);
        sample.sum += value;
        ++sample.count;
    } else {
        sample.hasNonFinite = true;
    }
}

} // namespace

void Series::append(double value, const QString &stepName, double step)
{
    if (m_values.isEmpty())
        m_stepName = stepName;
    if (!m_stepName.isEmpty() && stepName == m_stepName && std::isfinite(step)
        && (m_steps.isEmpty() || step > m_steps.constLast())) {
        m_steps.append(step);
    } else if (!m_stepName.isEmpty()) {
        m_stepName.clear();
        m_steps = {};
    }
    if (m_values.size() % valuesOfABlock == 0)
        m_blocks.emplace_back();
    add(m_blocks.last(), value);
    m_values.append(value);
}

void Series::append(const Series &later)
{
    for (qsizetype index = 0; index < later.m_values.size(); ++index)
        append(later.m_values[index], later.m_stepName, later.m_steps.value(index));
}

QList<Series::Sample> Series::outline(qsizetype count, bool byStep,
                                      const std::optional<Range> &range) const
{
    const auto xOf = [&](qsizetype index) {
        return byStep && !m_steps.isEmpty() ? m_steps[index] : double(index + 1);
    };
    const auto countBelow = [&](double x) {
        const auto indexes = std::views::iota(qsizetype(0), m_values.size());
        return qsizetype(std::ranges::lower_bound(indexes, x, {}, xOf) - indexes.begin());
    };
    // One more at each end lets a curve run to the edge of its chart.
    const qsizetype begin = range ? std::max<qsizetype>(countBelow(range->first) - 1, 0) : 0;
    const qsizetype size =
        range ? std::min(countBelow(range->second) + 1, m_values.size()) : m_values.size();
    qsizetype width = std::max<qsizetype>((size - begin + count - 1) / count, 1);
    const qsizetype stride = width >= valuesOfABlock ? valuesOfABlock : 1;
    width = (width + stride - 1) / stride * stride;

    QList<Sample> samples;
    for (qsizetype first = begin / stride * stride; first < size; first += width) {
        const qsizetype end = std::min(first + width, size);
        Sample sample{xOf((first + end - 1) / 2)};
        for (qsizetype index = first; index < end; index += stride) {
            if (stride == 1)
                add(sample, m_values[index]);
            else
                add(sample, m_blocks[index / stride]);
        }
        samples.append(sample);
    }
    return samples;
}

const Series *Metrics::find(const QString &name) const
{
    const auto found = std::ranges::find(series, name, &Series::name);
    return found == series.end() ? nullptr : &*found;
}

void Metrics::dropConfiguration()
{
    series.removeIf([](const Series &early) {
        return std::ranges::count(early.values(), early.values().first()) == early.values().size();
    });
}

void Metrics::append(const Metrics &later)
{
    if (later.endsPreamble)
        dropConfiguration();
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
        return std::pair(kindOf(mainMetricOf(metrics.names())) == NameKind::Result,
                         !metrics.series.isEmpty());
    };
    return ofTasks.size() < 2 ? 0 : std::ranges::max_element(ofTasks, {}, worth) - ofTasks.begin();
}

} // namespace jobsmith
