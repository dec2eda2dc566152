#pragma once

#include "core/Result.h"

#include <QStringList>

namespace jobsmith {

constexpr qsizetype mostRunsOfASweep = 1000;

/// Reads a list with commas. An item is a value, a "quoted, value", a [bracketed, one], or a range:
/// `1..5`, `01..10`, `0..1:0.25` with a step, or `1e-4..1e-1:x10` with a factor.
[[nodiscard]] Result<QStringList> parseSweepValues(const QString &text);

} // namespace jobsmith
