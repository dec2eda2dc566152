#include "ui/controls/FocusOrder.h"

#include <QWidget>

namespace jobsmith {
namespace {

bool takesTab(const QWidget &widget)
{
    return (widget.focusPolicy() & Qt::TabFocus) != 0 && !widget.focusProxy();
}

} // namespace

void putInFocusOrderAfter(QWidget &part, QWidget &previous)
{
    QList<QWidget *> controls;
    for (QWidget *widget = part.nextInFocusChain(); widget != &part;
         widget = widget->nextInFocusChain()) {
        if (part.isAncestorOf(widget) && takesTab(*widget))
            controls.append(widget);
    }
    QWidget *before = &previous;
    for (QWidget *control : std::as_const(controls))
        QWidget::setTabOrder(std::exchange(before, control), control);
}

void putInFocusOrderBefore(QWidget &part, QWidget &next)
{
    QWidget *previous = next.previousInFocusChain();
    while (previous != &next && (!takesTab(*previous) || part.isAncestorOf(previous)))
        previous = previous->previousInFocusChain();
    putInFocusOrderAfter(part, *previous);
}

} // namespace jobsmith
