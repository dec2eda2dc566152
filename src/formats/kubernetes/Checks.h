#pragma once

#include "formats/kubernetes/Manifest.h"
#include "job/Diagnostic.h"

namespace jobsmith::kubernetes {

/// What the schema, Volcano's webhook or nobody at all would say of a job.
void checkJob(const Manifest &manifest, Report &report);
void checkBatchJob(const Manifest &manifest, Report &report);
/// The documents that are no jobs need only say what they are.
void checkCompanions(const yaml::Tree &tree, Report &report);

} // namespace jobsmith::kubernetes
