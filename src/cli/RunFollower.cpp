#include "cli/RunFollower.h"

#include "core/Tr.h"
#include "runs/DiskUse.h"

namespace jobsmith::cli {
namespace {

constexpr qint64 chunkSize = 1 << 20;

} // namespace

RunFollower::RunFollower(Session &session, Run run, Options options)
    : QObject(&session)
    , m_session(session)
    , m_run(std::move(run))
    , m_options(std::move(options))
{
}

Exit RunFollower::follow(Session &session, const Run &run, Options options)
{
    auto *follower = new RunFollower(session, run, std::move(options));
    auto *watcher = new RunWatcher(session.workspace(), run,
                                   std::bind_front(&RunFollower::chosenLogs, follower), follower);
    connect(watcher, &RunWatcher::updated, follower, &RunFollower::show);
    connect(watcher, &RunWatcher::failed, follower, &RunFollower::complain);
    watcher->start();
    return Exit::Later;
}

QList<LogRef> RunFollower::chosenLogs(const Run &run)
{
    const Result<QList<LogRef>> logs =
        m_options.chooseLogs ? m_options.chooseLogs(run) : QList<LogRef>();
    if (!logs)
        m_session.finish(fail(logs.error()));
    return logs.value_or(QList<LogRef>());
}

void RunFollower::show(const RunWatcher::Round &round)
{
    m_run = round.run;
    for (const LogRef &log : round.logs)
        printNews(log);
    if (m_options.needsWholeLogs && m_session.isOutputClosed())
        return m_session.finish(Exit::Success);
    const bool isOver = round.isLast || m_options.looksOnce;
    if (!round.logProblem)
        m_lastProblem = {};
    else if (isOver && m_options.needsWholeLogs)
        m_session.finish(fail(*round.logProblem));
    else
        warn(*round.logProblem);
    if (!isOver)
        return;
    // The supervisor compresses the logs of a run on this computer.
    if (m_run.isFinished() && m_run.site() == Site::Cluster)
        compressLogsIn(m_session.workspace().runs().folderOf(m_run.id));
    m_session.finish(m_options.ending(m_run));
}

void RunFollower::warn(const Error &error)
{
    if (std::exchange(m_lastProblem, error.code) != error.code)
        Session::warn(Tr::tr("%1 Jobsmith keeps trying.").arg(error.message));
}

void RunFollower::complain(const Error &error)
{
    if (isTransient(error) && !m_options.looksOnce)
        return warn(error);
    for (const LogRef &log : chosenLogs(m_run))
        printNews(log);
    m_session.finish(fail(m_session.asStale(error, m_run.target)));
}

void RunFollower::printNews(const LogRef &ref)
{
    const QString path = m_session.workspace().runs().logPath(m_run, ref);
    Log &log = m_logs[path];
    if (log.reader.path().isEmpty())
        log.reader = LogReader(path);

    const QByteArray prefix =
        '[' + oneLine(TaskStatus{ref.role, ref.index}.label()).toUtf8() + "] ";
    for (QByteArray chunk;
         !m_session.isOutputClosed() && !(chunk = log.reader.read(chunkSize)).isEmpty();) {
        if (!m_options.labelsLines) {
            m_session.print(chunk);
            continue;
        }
        QByteArrayList lines = (log.unfinishedLine + chunk).split('\n');
        log.unfinishedLine = lines.last().size() < chunkSize ? lines.takeLast() : QByteArray();
        if (!lines.isEmpty())
            m_session.print(prefix + lines.join('\n' + prefix) + '\n');
    }
    if (!log.unfinishedLine.isEmpty() && (m_run.isFinished() || !chosenLogs(m_run).contains(ref)))
        m_session.print(prefix + std::exchange(log.unfinishedLine, {}) + '\n');
}

Result<Exit> reportEnd(const Run &run)
{
    Session::tell(
        Tr::tr("Run %1: %2. %3").arg(run.id, stateName(run.state), run.message).trimmed());
    if (!run.remedy.isEmpty())
        Session::tell(Tr::tr("What to do: %1.").arg(run.remedy));
    return run.state == RunState::Succeeded ? Exit::Success : Exit::Failure;
}

} // namespace jobsmith::cli
