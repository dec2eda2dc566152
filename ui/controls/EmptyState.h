#pragma once

#include <QWidget>

namespace jobsmith {

/// Fills a page that has nothing to show yet, and offers the ways to change that.
class EmptyState : public QWidget
{
public:
    EmptyState(QLatin1StringView iconName, const QString &title, const QString &advice,
               const QList<QAction *> &actions);
};

} // namespace jobsmith
