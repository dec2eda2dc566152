#pragma once

class QWidget;

namespace jobsmith {

/// Moves the controls of `part` to just before `next` in the order of Tab. Qt puts what is made
/// late at the very end of the window's.
void putInFocusOrderBefore(QWidget &part, QWidget &next);
void putInFocusOrderAfter(QWidget &part, QWidget &previous);

} // namespace jobsmith
