#include "targets/RunWatcher.h"

using namespace std::chrono_literals;

namespace jobsmith {
namespace {

/// However many tasks are followed, a cluster gets about two requests a second.
constexpr auto pauseForEachLog = 500ms;

} // namespace

RunWatcher::RunWatcher(Workspace &workspace, Run run, LogChoice chooseLogs, QObject *parent)
    : QObject(parent)
    , m_workspace(workspace)
    , m_run(std::move(run))
    , m_chooseLogs(std::move(chooseLogs))
    , m_pace(workspace.target(m_run.target).value_or(&workspace.defaultTarget())->pace())
    , m_retries(1s, 60s)
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        m_workspace.refresh(m_run, this, [this](const Result<Run> &fresh) {
            fresh ? fetchLogs(*fresh) : retry(fresh.error());
        });
    });
    if (const Result<Cluster *> cluster = workspace.cluster(m_run.target)) {
        connect(&(*cluster)->account(), &Account::changed, this, [this, cluster] {
            if (m_timer.isActive() && (*cluster)->account().isSignedIn())
                start();
        });
    }
}

void RunWatcher::start(std::chrono::milliseconds delay)
{
    m_timer.start(delay);
}

void RunWatcher::stop()
{
    m_timer.stop();
    m_isStopped = true;
}

void RunWatcher::fetchLogs(const Run &run)
{
    if (m_isStopped)
        return;
    const QList<LogRef> wanted = m_chooseLogs(run);
    QList<LogRef> logs = m_logs;
    logs.removeIf([&](const LogRef &log) { return wanted.contains(log); });
    logs += wanted;

    QList<Step> steps;
    if (const Result<Target *> target = m_workspace.target(run.target)) {
        for (const LogRef &log : std::as_const(logs))
            steps.append(
                [=, this](const Callback<> &next) { (*target)->fetchLog(run, log, this, next); });
    }
    inSequence(steps, [=, this](const Result<> &fetched) {
        if (!fetched)
            return retry(fetched.error());
        m_logs = wanted;
        finishRound(run, logs);
    });
}

void RunWatcher::finishRound(const Run &run, const QList<LogRef> &fetched)
{
    if (m_isStopped)
        return;
    m_retries.reset();
    if (std::exchange(m_run, run).state != run.state)
        m_pace.reset();
    if (!run.isFinished()) {
        const qsizetype remoteLogs = run.remoteId.isEmpty() ? 0 : fetched.size();
        m_timer.start(std::max<net::Backoff::Pause>(m_pace.next(), remoteLogs * pauseForEachLog));
    }
    emit updated(run, fetched);
}

void RunWatcher::retry(const Error &error)
{
    if (m_isStopped)
        return;
    m_timer.start(m_retries.next());
    emit failed(error);
}

} // namespace jobsmith
