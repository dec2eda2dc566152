#pragma once

#include <QToolButton>

namespace jobsmith {

/// A flat button that shows only an icon. `text` is its tool tip and its accessible name.
QToolButton *iconButton(QLatin1StringView iconName, const QString &text);

/// A flat button in the accent colour, for an action that belongs to the lines around it.
QToolButton *textButton(const QString &text, QLatin1StringView iconName = {});

/// A flat button that stays down. `name` is its tool tip and its accessible name.
QToolButton *toggleButton(const QString &text, const QString &name);

} // namespace jobsmith
