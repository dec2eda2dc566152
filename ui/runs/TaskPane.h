#pragma once

#include "runs/RunStore.h"

#include <QWidget>

class QComboBox;
class QListWidget;

namespace jobsmith {

class Label;
class LogView;

/// The tasks of a run, and where the chosen one is and what it has printed.
class TaskPane : public QWidget
{
    Q_OBJECT

public:
    explicit TaskPane(const RunStore &runs);

    /// For news of the same run, the chosen task and the log's position stay.
    void showRun(const Run &run);
    /// The log that is in view, as `run` has it.
    QList<LogRef> chosenLog(const Run &run) const;
    /// Whether the stored log is behind, because a fetch is under way or has failed.
    void setFetching(bool isFetching);

signals:
    void choiceChanged();

private:
    void showTasks();
    void showChoice();

    const RunStore &m_runs;
    Run m_run;
    bool m_isFetching = false;
    QListWidget *m_tasks;
    Label *m_place;
    QComboBox *m_stream;
    LogView *m_log;
};

} // namespace jobsmith
