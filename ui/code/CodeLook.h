#pragma once

// The fonts, colours and margins of a CodeEditor. QScintilla does not follow the palette.

#include "ui/code/CodeEditor.h"

namespace jobsmith::codeLook {

constexpr int numberMargin = 0;

constexpr int indicatorOf(Severity severity)
{
    return QsciScintilla::INDIC_CONTAINER + int(severity);
}

constexpr int indicatorOf(CodeEditor::Mark mark)
{
    return QsciScintilla::INDIC_CONTAINER + 2 + int(mark);
}

/// The higher one is drawn over the lower.
constexpr int markerOf(Severity severity)
{
    return severity == Severity::Error ? 1 : 0;
}

void setUp(QsciScintilla &editor, CodeEditor::Language language);
void recolor(QsciScintilla &editor, CodeEditor::Language language);

} // namespace jobsmith::codeLook
