#pragma once

#include "settings/Preferences.h"

#include <QWidget>

class QAbstractButton;

namespace jobsmith {

/// The buttons that switch pages. It shrinks to their icons, and remembers that.
class NavigationBar : public QWidget
{
    Q_OBJECT

public:
    NavigationBar(const QList<QAction *> &pages, Preferences &preferences);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void setShrunk(bool isShrunk);

    QAbstractButton *m_toggle;
    bool m_isShrunk = false;
};

} // namespace jobsmith
