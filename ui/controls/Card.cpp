#include "ui/controls/Card.h"

#include "ui/controls/FlatStyle.h"

#include <QBoxLayout>
#include <QEvent>
#include <QFrame>
#include <QPainter>

namespace jobsmith {

Card::Card(QWidget *view)
{
    constexpr int inset = spacing / 2;
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(inset, inset, inset, inset);
    layout->addWidget(view);
    if (auto *frame = qobject_cast<QFrame *>(view))
        frame->setFrameShape(QFrame::NoFrame);
    setFocusProxy(view);
    view->installEventFilter(this);
}

QVBoxLayout *Card::makeLayout()
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(2 * spacing, spacing + spacing / 2, 2 * spacing,
                               spacing + spacing / 2);
    return layout;
}

void Card::setOutline(Tone tone)
{
    if (std::exchange(m_outline, tone) != tone)
        update();
}

void Card::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    drawBox(painter, rect(), colorOf(Tone::Surface),
            colorOf(hasFocus() && m_outline == Tone::Border ? Tone::Accent : m_outline));
}

bool Card::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut)
        update();
    return QWidget::eventFilter(watched, event);
}

} // namespace jobsmith
