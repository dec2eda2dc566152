#pragma once

#include <QTabBar>

namespace jobsmith {

/// Tabs that are no wider than they need be, so that a button can stand right beside them.
class SnugTabBar : public QTabBar
{
public:
    SnugTabBar()
    {
        setExpanding(false);
        setDrawBase(false);
    }

    /// QTabBar keeps room for scroll buttons, even if all tabs fit in less.
    QSize minimumSizeHint() const override
    {
        return QTabBar::minimumSizeHint().boundedTo(sizeHint());
    }

protected:
    QSize tabSizeHint(int index) const override
    {
        return QTabBar::tabSizeHint(index).boundedTo(maximumSize());
    }
};

} // namespace jobsmith
