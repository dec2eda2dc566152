#pragma once

#include "formats/Format.h"
#include "formats/openpai/Outline.h"

namespace jobsmith::openpai {

/// Mends the problems that take more than putting one word for another.
std::optional<QuickFix> quickFix(const Outline &outline, const Diagnostic &problem);

} // namespace jobsmith::openpai
