#pragma once

#include "logs/TerminalText.h"

#include <QTextLayout>

namespace jobsmith {

/// The formats of the characters from `begin` to `end` of a line, counted from `begin`, in colours
/// that can be read in the present theme. Jobsmith's own lines stand out.
QList<QTextLayout::FormatRange> formatsOf(const StyledText &line, qsizetype begin, qsizetype end);

} // namespace jobsmith
