#pragma once

#include "targets/Workspace.h"

#include <QTimer>

namespace jobsmith {

/// Keeps one run and some of its logs up to date until it has ended, at a pace that its target
/// can bear. Destroying it stops the watching, not the run.
class RunWatcher : public QObject
{
    Q_OBJECT

public:
    /// Says which logs are wanted, as tasks appear and start again.
    using LogChoice = std::function<QList<LogRef>(const Run &)>;

    RunWatcher(Workspace &workspace, Run run, LogChoice chooseLogs, QObject *parent);

    void start(std::chrono::milliseconds delay = {});
    /// No signal follows. A slot may call this.
    void stop();

signals:
    /// The state is read before the logs, so those of a finished run are whole. `logs` begins
    /// with any that were wanted last time and have now ended.
    void updated(const jobsmith::Run &run, const QList<jobsmith::LogRef> &logs);
    /// It tries again, less and less often.
    void failed(const jobsmith::Error &error);

private:
    void fetchLogs(const Run &run);
    void finishRound(const Run &run, const QList<LogRef> &fetched);
    void retry(const Error &error);

    Workspace &m_workspace;
    Run m_run;
    LogChoice m_chooseLogs;
    QList<LogRef> m_logs;
    net::Backoff m_pace;
    net::Backoff m_retries;
    QTimer m_timer;
    bool m_isStopped = false;
};

} // namespace jobsmith
