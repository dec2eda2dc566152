#pragma once

#include <QStringList>

namespace jobsmith {

/// The candidate that `word` is most likely a slip for; empty when none is close.
QString closestWord(const QString &word, const QStringList &candidates);

/// A sentence that suggests closestWord(), or `otherwise` when there is nothing to suggest.
QString didYouMean(const QString &word, const QStringList &candidates, const QString &otherwise);

} // namespace jobsmith
