#pragma once

#include "formats/Format.h"

namespace jobsmith {

/// Warns of the non-breaking spaces, curly quotes and long dashes that a web page puts in place of
/// the plain ones, where YAML or a shell then reads something else. Prose may have them.
void warnOfPastedText(const yaml::Tree &tree, const Format &format, Report &report);

} // namespace jobsmith
