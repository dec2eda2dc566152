#pragma once

#include "settings/Preferences.h"
#include "targets/Target.h"

#include <QWidget>

class QListWidget;

namespace jobsmith {

struct Actions;

/// The first page: hello world, the ways to start a job, and recent files.
class HomePage : public QWidget
{
    Q_OBJECT

public:
    HomePage(const Target &target, Preferences &preferences, const Actions &actions);

signals:
    void fileChosen(const QString &path);

private:
    void showRecentFiles(const QStringList &paths);

    QListWidget *m_recentFiles;
    QWidget *m_recentFrame;
    QWidget *m_noRecentFiles;
};

} // namespace jobsmith
