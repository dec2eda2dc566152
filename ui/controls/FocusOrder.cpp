#include "ui/controls/FocusOrder.h"

#include <QFormLayout>
#include <QWidget>

namespace jobsmith {
namespace {

QWidgetList widgetsIn(QLayoutItem *item)
{
    if (!item)
        return {};
    if (item->widget())
        return {item->widget()};
    QWidgetList widgets;
    if (const auto *form = qobject_cast<QFormLayout *>(item->layout())) {
        for (int row = 0; row < form->rowCount(); ++row)
            widgets << widgetsIn(form->itemAt(row, QFormLayout::LabelRole))
                    << widgetsIn(form->itemAt(row, QFormLayout::FieldRole));
    } else if (const QLayout *layout = item->layout()) {
        for (int index = 0; index < layout->count(); ++index)
            widgets << widgetsIn(layout->itemAt(index));
    }
    return widgets;
}

/// Children outside the layout, such as the parts of a splitter, come last and in reading order.
QWidgetList childrenInOrder(const QWidget &parent)
{
    const QWidgetList laidOut = widgetsIn(parent.layout());
    QWidgetList others = parent.findChildren<QWidget *>(Qt::FindDirectChildrenOnly);
    others.removeIf([&](const QWidget *child) { return laidOut.contains(child); });
    std::ranges::stable_sort(
        others, {}, [](const QWidget *child) { return std::pair(child->y(), child->x()); });
    return laidOut + others;
}

QWidgetList descendantsInOrder(const QWidget &parent)
{
    QWidgetList all;
    for (QWidget *child : childrenInOrder(parent)) {
        if (!child->isWindow())
            all << child << descendantsInOrder(*child);
    }
    return all;
}

bool takesTab(const QWidget *widget)
{
    return widget->isVisible() && widget->isEnabled() && (widget->focusPolicy() & Qt::TabFocus) != 0
           && !widget->focusProxy();
}

} // namespace

bool moveFocusIn(QWidget &window, bool isForward)
{
    QWidgetList order = descendantsInOrder(window);
    if (!isForward)
        std::ranges::reverse(order);
    std::ranges::rotate(order, order.begin() + order.indexOf(window.focusWidget()) + 1);
    const auto next = std::ranges::find_if(order, takesTab);
    if (next == order.end())
        return false;
    (*next)->setFocus(isForward ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    return true;
}

} // namespace jobsmith
