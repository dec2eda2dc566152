#pragma once

#include "cli/Session.h"
#include "runs/LogReader.h"

namespace jobsmith::cli {

/// Waits for a run to finish, printing logs as they grow. It is the session's child.
class RunFollower : public QObject
{
public:
    using Ending = std::function<Result<Exit>(const Run &)>;

    /// `tasks` are those whose logs to print; if there are several, each line says whose it is.
    /// The session ends as `ending` says.
    static Exit follow(Session &session, const Run &run, const QList<qsizetype> &tasks,
                       Ending ending);

private:
    struct Log
    {
        LogReader reader;
        QByteArray prefix;
        QByteArray unfinishedLine = {};
    };

    RunFollower(Session &session, Run run, Ending ending);

    void poll();
    void printNews(Log &log);

    Session &m_session;
    Run m_run;
    Ending m_ending;
    QList<Log> m_logs;
};

/// Says how a finished run ended. Only success is Exit::Success.
Result<Exit> reportEnd(const Run &run);

/// Prints what has not been read of a log yet.
void printLog(Session &session, LogReader &reader);

} // namespace jobsmith::cli
