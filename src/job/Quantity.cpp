#include "job/Quantity.h"

#include "core/Text.h"

#include <QRegularExpression>

#include <cmath>

namespace jobsmith {

std::optional<double> parseQuantity(const QString &text)
{
    static const QRegularExpression quantity(
        uR"(\A\+?((?:\d+\.?\d*|\.\d+))(?:([eE][-+]?\d{1,2})|([KMGTPE])i|([numkMGTPE]))?\z)"_s);
    const QRegularExpressionMatch match = quantity.match(text);
    if (!match.hasMatch())
        return std::nullopt;
    const double number = QString(match.captured(1) + match.captured(2)).toDouble();
    if (match.hasCaptured(3))
        return number * std::pow(1024, "KMGTPE"_L1.indexOf(match.captured(3)) + 1);
    const int power =
        match.hasCaptured(4) ? int("num kMGTPE"_L1.indexOf(match.captured(4))) - 3 : 0;
    // Dividing keeps 300m at 0.3, which multiplying by 0.001 would not.
    return power < 0 ? number / std::pow(1000, -power) : number * std::pow(1000, power);
}

} // namespace jobsmith
