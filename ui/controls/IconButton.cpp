#include "ui/controls/IconButton.h"

#include "ui/controls/FlatStyle.h"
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

QToolButton *textButton(const QString &text, QLatin1StringView iconName)
{
    auto *button = new QToolButton;
    button->setText(text);
    button->setAutoRaise(true);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    if (!iconName.isEmpty())
        button->setIcon(icon(iconName, Tone::Accent));
    FlatStyle::makeLink(button);
    return button;
}

QToolButton *toggleButton(const QString &text, const QString &name)
{
    auto *button = new QToolButton;
    button->setText(text);
    button->setAccessibleName(name);
    button->setToolTip(name);
    button->setCheckable(true);
    button->setAutoRaise(true);
    return button;
}

} // namespace jobsmith
