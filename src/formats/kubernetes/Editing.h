#pragma once

#include "formats/Format.h"
#include "formats/kubernetes/Manifest.h"

namespace jobsmith::kubernetes {

[[nodiscard]] Result<yaml::Tree> applyEdit(const Manifest &manifest, const JobEdit &edit);

std::optional<QuickFix> quickFix(const yaml::Tree &tree, const Diagnostic &problem);

} // namespace jobsmith::kubernetes
