#pragma once

#include <QStringList>
#include <functional>

namespace jobsmith {

/// The candidate that `word` is most likely a slip for; empty when none is close.
QString closestWord(const QString &word, const QStringList &candidates);

/// A sentence that suggests closestWord(), or `otherwise` when there is nothing to suggest.
QString didYouMean(const QString &word, const QStringList &candidates, const QString &otherwise);

/// `stem`, or else `stem` with the first number from 2 on that is not taken.
QString freeName(const QString &stem, const std::function<bool(const QString &)> &isTaken);
QString freeName(const QString &stem, const QStringList &taken);

} // namespace jobsmith
