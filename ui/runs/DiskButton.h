#pragma once

#include "runs/DiskUse.h"
#include "settings/Preferences.h"

#include <QTimer>
#include <QToolButton>

namespace jobsmith {

/// Shows what the logs take of their cap, keeps them under it, and opens the clean-up.
class DiskButton : public QToolButton
{
    Q_OBJECT

public:
    DiskButton(const Folders &folders, Preferences &preferences);

    /// Yields the use afterwards.
    void clean(const CleanUp &order, QObject *context, const Callback<DiskUse> &done);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void applyCap();

    QString m_dataFolder;
    Preferences &m_preferences;
    bool m_isCleaning = false;
    QTimer m_timer;
};

} // namespace jobsmith
