#pragma once

#include "runs/RunStore.h"
#include "targets/TaskAccess.h"

#include <QWidget>

class QComboBox;
class QListWidget;

namespace jobsmith {

class Label;
class LogView;
class SshLine;

/// The tasks of a run, and where the chosen one is and what it has printed.
class TaskPane : public QWidget
{
    Q_OBJECT

public:
    explicit TaskPane(const RunStore &runs);

    /// For news of the same run, the chosen task and the log's position stay.
    void showRun(const Run &run);
    /// What the run is of, which says whether its tasks can be logged in to.
    void setJob(const Job &job);
    /// The log that is in view, as `run` has it.
    QList<LogRef> chosenLog(const Run &run) const;
    /// Whether the stored log is behind, because a fetch is under way or has failed.
    void setSplitsStreams(bool splits);
    void setFetching(bool isFetching);

signals:
    void choiceChanged();

private:
    void showTasks();
    void showChoice();

    const RunStore &m_runs;
    Run m_run;
    Job m_job;
    QList<SshKey> m_keys;
    bool m_isFetching = false;
    QListWidget *m_tasks;
    Label *m_place;
    QComboBox *m_stream;
    SshLine *m_ssh;
    LogView *m_log;
};

} // namespace jobsmith
