#pragma once

#include "formats/kubernetes/Manifest.h"
#include "job/Diagnostic.h"

namespace jobsmith::kubernetes {

/// The rules of Volcano's webhook, which many clusters lack, and its surprises.
void checkVolcanoJob(const Manifest &manifest, Report &report);

} // namespace jobsmith::kubernetes
