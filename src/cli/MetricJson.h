#pragma once

#include "analysis/Series.h"

#include <functional>

namespace jobsmith::cli {

/// Writes `{"NAME": [values...]}` in parts, since there may be millions of values.
void writeJson(const Metrics &metrics, const std::function<void(const QByteArray &)> &write);

} // namespace jobsmith::cli
