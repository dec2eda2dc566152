#pragma once

#include "formats/Conversion.h"
#include "formats/kubernetes/Manifest.h"

namespace jobsmith::kubernetes {

/// A job of that kind, followed by the objects that it needs.
[[nodiscard]] Result<Conversion> writeManifest(const Original &original, const WorkloadKind &kind);

} // namespace jobsmith::kubernetes
