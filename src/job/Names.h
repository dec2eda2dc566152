#pragma once

#include <QString>

#include <functional>

namespace jobsmith {

/// `name` without the number at its end, and short enough to take another.
QString stemOf(const QString &name);
/// The next one that is not taken: train-2 after train, or train-8 after train-7.
QString nameAfter(const QString &name, const std::function<bool(const QString &)> &isTaken);

} // namespace jobsmith
