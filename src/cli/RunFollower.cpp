#include "cli/RunFollower.h"

#include "core/Tr.h"

#include <QTimer>

using namespace std::chrono_literals;

namespace jobsmith::cli {
namespace {

constexpr qint64 chunkSize = 1 << 20;

} // namespace

RunFollower::RunFollower(Session &session, Run run, Ending ending)
    : QObject(&session)
    , m_session(session)
    , m_run(std::move(run))
    , m_ending(std::move(ending))
{
}

Exit RunFollower::follow(Session &session, const Run &run, const QList<qsizetype> &tasks,
                         Ending ending)
{
    auto *follower = new RunFollower(session, run, std::move(ending));
    for (const qsizetype task : tasks) {
        follower->m_logs.append(
            {LogReader(session.workspace().runs().logPath(run.id, task)),
             tasks.size() > 1 ? '[' + run.tasks[task].label().toUtf8() + "] " : QByteArray()});
    }
    follower->poll();
    return Exit::Later;
}

void RunFollower::poll()
{
    // The state is read before the logs, so that a finished run's logs are whole.
    m_session.workspace().refresh(m_run, this, [this](const Result<Run> &run) {
        if (!run)
            return m_session.finish(fail(run.error()));
        m_run = *run;
        for (Log &log : m_logs)
            printNews(log);
        if (m_run.isFinished())
            m_session.finish(m_ending(m_run));
        else
            QTimer::singleShot(50ms, this, &RunFollower::poll);
    });
}

void RunFollower::printNews(Log &log)
{
    if (log.prefix.isEmpty())
        return printLog(m_session, log.reader);
    for (QByteArray chunk; !(chunk = log.reader.read(chunkSize)).isEmpty();) {
        QByteArrayList lines = (log.unfinishedLine + chunk).split('\n');
        log.unfinishedLine = lines.last().size() < chunkSize ? lines.takeLast() : QByteArray();
        if (!lines.isEmpty())
            m_session.print(log.prefix + lines.join('\n' + log.prefix) + '\n');
    }
    if (m_run.isFinished() && !log.unfinishedLine.isEmpty())
        m_session.print(log.prefix + log.unfinishedLine + '\n');
}

Result<Exit> reportEnd(const Run &run)
{
    Session::tell(
        Tr::tr("Run %1: %2. %3").arg(run.id, stateName(run.state), run.message).trimmed());
    return run.state == RunState::Succeeded ? Exit::Success : Exit::Failure;
}

void printLog(Session &session, LogReader &reader)
{
    for (QByteArray chunk; !(chunk = reader.read(chunkSize)).isEmpty();)
        session.print(chunk);
}

} // namespace jobsmith::cli
