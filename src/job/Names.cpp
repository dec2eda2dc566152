#include "job/Names.h"

#include <QRegularExpression>

namespace jobsmith {

using namespace Qt::StringLiterals;

namespace {

const QRegularExpression &counterOfName()
{
    static const QRegularExpression counter(uR"(-([1-9]\d{0,8})$)"_s);
    return counter;
}

} // namespace

QString stemOf(const QString &name)
{
    constexpr qsizetype longestStem = 240; // OpenPAI's names may have 255 characters.
    return QString(name).remove(counterOfName()).left(longestStem);
}

QString nameAfter(const QString &name, const std::function<bool(const QString &)> &isTaken)
{
    const QString stem = stemOf(name) + u'-';
    int number = std::max(counterOfName().match(name).captured(1).toInt(), 1) + 1;
    while (isTaken(stem + QString::number(number)))
        ++number;
    return stem + QString::number(number);
}

} // namespace jobsmith
