#pragma once

#include "formats/Format.h"
#include "formats/kubernetes/Manifest.h"

namespace jobsmith::kubernetes {

/// Either reads both kinds of job, with any other documents. They differ in their fields, and in
/// what they write.
const Format &format(Kind kind);

/// Whether `candidate` is one of the two.
bool isManifestFormat(const Format &candidate);

} // namespace jobsmith::kubernetes
