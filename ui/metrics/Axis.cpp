#include "ui/metrics/Axis.h"

#include <cmath>

namespace jobsmith {
namespace {

/// Multiples of 1, 2 or 5 times a power of ten.
QList<double> roundNumbers(double low, double high, int wanted, double leastStep)
{
    const double rough = (high - low) / std::max(wanted, 2);
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double digit = rough / power;
    const double step = std::max(power
                                     * (digit > 7     ? 10
                                        : digit > 3   ? 5
                                        : digit > 1.4 ? 2
                                                      : 1),
                                 leastStep);
    QList<double> numbers;
    const double first = std::ceil(low / step);
    for (int index = 0; index < 100 && (first + index) * step <= high; ++index)
        numbers << (first + index) * step;
    return numbers;
}

} // namespace

bool Axis::holds(double value) const
{
    return std::isfinite(value) && (!m_isLogarithmic || value > 0);
}

double Axis::scaled(double value) const
{
    // The difference of any two must be finite too.
    constexpr double vast = 1e300;
    return m_isLogarithmic ? std::log10(std::clamp(value, 1 / vast, vast))
                           : std::clamp(value, -vast, vast);
}

void Axis::include(double value)
{
    if (!holds(value))
        return;
    m_isWhole = m_isWhole && std::trunc(value) == value;
    m_low = std::min(m_low, scaled(value));
    m_high = std::max(m_high, scaled(value));
}

void Axis::settle(int wantedTicks, double padding)
{
    if (m_low > m_high)
        m_low = m_high = 0;
    const double size = std::abs(m_high);
    const double margin = m_high - m_low > std::max(size * 1e-9, 1e-290)
                              ? (m_high - m_low) * padding
                          : size > 1e-280 ? size / 10
                                          : 1;
    m_low -= margin;
    m_high += margin;
    if (!m_isLogarithmic) {
        m_ticks = roundNumbers(m_low, m_high, wantedTicks, m_isWhole ? 1 : 0);
    } else if (m_high - m_low < 2) {
        m_ticks = roundNumbers(std::pow(10, m_low), std::pow(10, m_high), wantedTicks, 0);
    } else {
        for (const double exponent : roundNumbers(m_low, m_high, wantedTicks, 1))
            m_ticks << std::pow(10, exponent);
    }
}

double Axis::shareOf(double value) const
{
    return std::clamp((scaled(value) - m_low) / (m_high - m_low), 0.0, 1.0);
}

} // namespace jobsmith
