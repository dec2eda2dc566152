#pragma once

#include "formats/Format.h"
#include "formats/kubernetes/Manifest.h"

namespace jobsmith::kubernetes {

/// Each reads all kinds of job, with any other documents. They differ in their fields, and in
/// what they write.
const Format &format(const WorkloadKind &kind);

QList<const Format *> formats();
/// Whether `candidate` is one of those.
bool isManifestFormat(const Format &candidate);

} // namespace jobsmith::kubernetes
