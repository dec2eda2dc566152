#pragma once

#include <QString>

#include <optional>

namespace jobsmith {

constexpr double bytesInMB = 1 << 20;

/// An amount as Kubernetes spells it: `2`, `500m`, `8Gi`, `1e9`. Unset for any other text.
std::optional<double> parseQuantity(const QString &text);

} // namespace jobsmith
