#pragma once

#include "runs/DiskUse.h"
#include "settings/Preferences.h"

#include <QTimer>
#include <QToolButton>

namespace jobsmith {

/// Shows what Jobsmith takes of the disk, compresses finished logs, and opens the clean-up.
class DiskButton : public QToolButton
{
    Q_OBJECT

public:
    DiskButton(const Folders &folders, Preferences &preferences);

    /// With `cleanedDays`, it cleans up first.
    void measure(std::optional<int> cleanedDays, QObject *context, const Callback<DiskUse> &done);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void measureInTime();

    Folders m_folders;
    Preferences &m_preferences;
    bool m_isMeasuring = false;
    QTimer m_timer;
};

} // namespace jobsmith
