#pragma once

#include "formats/kubernetes/Manifest.h"
#include "job/Diagnostic.h"

namespace jobsmith::kubernetes {

/// What Kubernetes asks of a pod. Without the webhook it says so only once the job is waiting.
void checkPod(const Manifest &manifest, const Task &task, Report &report);

} // namespace jobsmith::kubernetes
