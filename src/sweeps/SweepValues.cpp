#include "sweeps/SweepValues.h"

#include "core/Tr.h"

#include <QRegularExpression>

#include <cmath>

namespace jobsmith {

using namespace Qt::StringLiterals;

namespace {

tl::unexpected<Error> badValues(const QString &message)
{
    return fail("sweep-values"_L1, message);
}

/// Without the noise of binary fractions, and without an exponent, which YAML 1.1 may take for
/// text.
QString plainNumber(double value)
{
    const double rounded = QString::number(value, 'g', 12).toDouble();
    return QString::number(std::abs(value) < 1e12 ? rounded + 0.0 : value, 'f',
                           QLocale::FloatingPointShortest);
}

Result<QStringList> rangeOf(const QRegularExpressionMatch &range)
{
    const double from = range.captured(1).toDouble();
    const double to = range.captured(2).toDouble();
    const bool multiplies = !range.captured(3).isEmpty();
    const double step =
        range.captured(4).isEmpty() ? std::copysign(1, to - from) : range.captured(4).toDouble();
    if (range.captured(4).isEmpty() && (std::trunc(from) != from || std::trunc(to) != to))
        return badValues(
            Tr::tr("The range %1 needs a step, as in 0..1:0.25, or a factor, as in 0.001..1:x10.")
                .arg(range.captured()));
    const double steps = multiplies ? std::log(to / from) / std::log(step) : (to - from) / step;
    if (!std::isfinite(steps) || steps < 0 || (multiplies && step <= 0))
        return badValues(Tr::tr("The range %1 never gets to its end.").arg(range.captured()));

    constexpr double tolerance = 1e-9;
    QStringList values;
    for (int index = 0; index <= steps + tolerance && index <= mostRunsOfASweep; ++index) {
        const double value = multiplies ? from * std::pow(step, index) : from + index * step;
        values << plainNumber(
            !multiplies && index > 0 && std::abs(value) < std::abs(step) * tolerance ? 0 : value);
    }
    return values;
}

} // namespace

Result<QStringList> parseSweepValues(const QString &text)
{
    static const QRegularExpression item(
        uR"re(\G\s*(?:"((?:[^"]|"")*+)"\s*|([^,"][^,]*+|))(,|\z))re"_s,
        QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression range(uR"(\A(%1)\s*\.\.\s*(%1)(?:\s*:\s*([x*]?)(%1))?\z)"_s.arg(
        uR"([-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?)"_s));
    QStringList values;
    for (qsizetype at = 0; at < text.size();) {
        const QRegularExpressionMatch match = item.match(text, at);
        const QString word = match.captured(2).trimmed();
        if (!match.hasMatch() || word.startsWith(u'"'))
            return badValues(Tr::tr("A value in quotes must end with a quote, before a comma."));
        at = match.capturedEnd();
        const QRegularExpressionMatch bounds = range.match(word);
        const Result<QStringList> more =
            bounds.hasMatch() ? rangeOf(bounds)
            : match.capturedStart(1) >= 0
                ? QStringList{match.captured(1).replace("\"\""_L1, "\""_L1)}
            : word.isEmpty() ? QStringList()
                             : QStringList{word};
        if (!more)
            return fail(more.error());
        values += *more;
        if (values.size() > mostRunsOfASweep)
            return badValues(Tr::tr("A sweep can have up to %1 runs.").arg(mostRunsOfASweep));
    }
    values.removeDuplicates();
    if (values.isEmpty())
        return badValues(Tr::tr("Give values, as in 0.1,0.01 or 1..5."));
    return values;
}

} // namespace jobsmith
