#pragma once

#include "core/Result.h"

namespace jobsmith {

/// What a clean-up leaves of a log: enough for its last metrics, and for why it failed.
constexpr qint64 keptLogBytes = 64 << 10;

/// Cuts the log of a finished run down to its last lines, under a line that says so.
[[nodiscard]] Result<> shortenLog(const QString &path);

} // namespace jobsmith
