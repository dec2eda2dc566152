#pragma once

#include "formats/openpai/Outline.h"
#include "job/Diagnostic.h"

namespace jobsmith::openpai {

/// Checks that names are unique, and that each name that is used is defined.
void checkReferences(const Outline &outline, Report &report);

} // namespace jobsmith::openpai
