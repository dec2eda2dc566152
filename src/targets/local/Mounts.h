#pragma once

#include "targets/local/Isolation.h"

namespace jobsmith::local {

/// Makes the files and scratch folders of a task under `folder`, and says where it is to see them.
[[nodiscard]] Result<QList<Mount>> makeMounts(const Launch &launch, const QString &folder);

} // namespace jobsmith::local
