#include "ui/controls/IconButton.h"

#include "ui/controls/Icons.h"

namespace jobsmith {

QToolButton *iconButton(QLatin1StringView iconName, const QString &text)
{
    auto *button = new QToolButton;
    button->setIcon(icon(iconName));
    button->setText(text);
    button->setToolTip(text);
    button->setAutoRaise(true);
    return button;
}

} // namespace jobsmith
