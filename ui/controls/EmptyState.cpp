#include "ui/controls/EmptyState.h"

#include "ui/controls/FlatStyle.h"
#include "ui/controls/Icons.h"
#include "ui/controls/Label.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>

namespace jobsmith {

EmptyState::EmptyState(QLatin1StringView iconName, const QString &title, const QString &advice,
                       const QList<QAction *> &actions)
{
    auto *buttons = new QHBoxLayout;
    buttons->addStretch();
    for (QAction *action : actions) {
        auto *button = new QPushButton(action->iconText());
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        buttons->addWidget(button);
        if (action == actions.first()) {
            FlatStyle::makePrimary(button);
            setFocusProxy(button);
        }
    }
    buttons->addStretch();

    auto *layout = new QVBoxLayout(this);
    layout->addStretch(2);
    layout->addWidget(new IconLabel(icon(iconName, Tone::Accent), 3), 0, Qt::AlignHCenter);
    layout->addWidget(Label::heading(title, Label::Level::Page), 0, Qt::AlignHCenter);
    layout->addWidget(new Label(advice, Tone::Muted), 0, Qt::AlignHCenter);
    layout->addSpacing(spacing);
    layout->addLayout(buttons);
    layout->addStretch(3);
}

} // namespace jobsmith
