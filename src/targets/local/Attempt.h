#pragma once

#include "runs/Run.h"
#include "targets/local/Retries.h"
#include "targets/local/TaskProcess.h"

namespace jobsmith::local {

/// How an attempt ended.
struct Outcome
{
    RunState state = RunState::Stopped;
    std::optional<int> exitCode = {};
    QString message = {};
    FailureClass failure = FailureClass::Permanent;
};

/// One start of all tasks of a job, up to the moment when the last of them is gone. It applies the
/// gang barrier, task retries and completion thresholds. Tasks are numbered role by role.
class Attempt : public QObject
{
    Q_OBJECT

public:
    Attempt(Order order, QString runId, QString runFolder, int number, QObject *parent);

    void start();
    void stop();
    /// Fails it instead of starting it.
    void abandon(const QString &reason);
    QList<TaskStatus> statuses() const;

signals:
    void statusChanged();
    void outputArrived(qsizetype task, const QByteArray &output);
    void outputEnded(qsizetype task);
    void taskRetried(qsizetype task, const QString &why);
    void finished(const jobsmith::local::Outcome &outcome);

private:
    struct Task
    {
        TaskStatus status;
        qsizetype role;
        Retries retries;
        TaskProcess *process = nullptr; ///< Null once it has ended.
    };

    const Job &job() const { return m_order.submission.job(); }
    const Runtime &runtime() const { return m_order.submission.file.format().runtime(); }
    Result<> assignPorts();
    Result<TaskPlace> makePlace(qsizetype index) const;
    Outcome outcomeOfAll() const;
    void launch(qsizetype index);
    void releaseReadyTasks();
    void handleEnd(qsizetype index, std::optional<int> exitCode);
    void judge(qsizetype index, int exitCode, const QString &outputTail);
    void end(const Outcome &outcome);
    void reportProgress();

    Order m_order;
    Setup m_setup;
    QString m_runId;
    QString m_runFolder;
    TaskContext m_context;
    QList<Task> m_tasks;
    bool m_hasGangStarted = false;
    std::optional<Outcome> m_outcome;
};

} // namespace jobsmith::local
