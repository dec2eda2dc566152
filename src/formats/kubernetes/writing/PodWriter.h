#pragma once

#include "formats/kubernetes/writing/Blueprint.h"

namespace jobsmith::kubernetes {

/// The pod template of those roles. It fails if one template cannot serve them all.
[[nodiscard]] Result<yaml::Value> writePod(Blueprint &plan, const QList<qsizetype> &roles,
                                           bool restartsInPlace);

/// The Secrets that the pods refer to.
void writeSecrets(Blueprint &plan);

} // namespace jobsmith::kubernetes
