#pragma once

#include "targets/Workspace.h"

#include <QWidget>

class QListWidget;
class QPushButton;

namespace jobsmith {

class Banner;
class CodeEditor;
class IconLabel;
class Label;
class LogView;

/// One run: its state, its tasks with their logs, and the text that was submitted.
class RunDetail : public QWidget
{
    Q_OBJECT

public:
    explicit RunDetail(Workspace &workspace);

    /// For news of the same run, the chosen task and the log's position stay.
    void showRun(const Run &run);

private:
    QLayout *makeHeader();
    QLayout *makeBody();
    QString facts() const;
    void showTasks();
    void showLog();
    void stop();

    Workspace &m_workspace;
    Run m_run;
    IconLabel *m_stateIcon;
    Label *m_title;
    Label *m_facts;
    QPushButton *m_openFolder;
    QPushButton *m_stop;
    Banner *m_message;
    QListWidget *m_tasks;
    LogView *m_log;
    CodeEditor *m_source;
};

} // namespace jobsmith
