#pragma once

#include <QToolButton>

namespace jobsmith {

/// A flat button that shows only an icon. `text` is its tool tip and its accessible name.
QToolButton *iconButton(QLatin1StringView iconName, const QString &text);

} // namespace jobsmith
