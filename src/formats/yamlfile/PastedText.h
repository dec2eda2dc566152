#pragma once

#include "formats/Format.h"
#include "yaml/Tree.h"

namespace jobsmith {

/// Warns of the non-breaking spaces, curly quotes and long dashes that a web page puts in place of
/// the plain ones, where YAML or a shell then reads something else. Prose may have them.
void warnOfPastedText(const yaml::Tree &tree, const ParsedFile &file, Report &report);

/// For a problem at one non-breaking space: replaces all of them but those between quotes.
std::optional<QuickFix> fixOfNonBreakingSpaces(const QByteArray &text, yaml::Dialect dialect,
                                               const Diagnostic &problem);

} // namespace jobsmith
