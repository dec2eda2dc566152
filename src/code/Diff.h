#pragma once

#include <QByteArray>

namespace jobsmith {

/// The lines that differ, marked with - and +, each group under the number of its first line.
/// Empty if there are none.
QByteArray lineDiff(const QByteArray &before, const QByteArray &after);

} // namespace jobsmith
