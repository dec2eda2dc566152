#include "cli/RunFollower.h"
#include "cli/commands/Commands.h"
#include "core/Tr.h"

namespace jobsmith::cli {
namespace {

QStringList streamNames()
{
    return {streamName(LogStream::Both), streamName(LogStream::Out), streamName(LogStream::Err)};
}

Result<QList<LogRef>> chosenLog(const Session &session, const Run &run)
{
    bool isNumber = true;
    const qint64 index =
        session.has(u"--index"_s) ? session.value(u"--index"_s).toLongLong(&isNumber) : 0;
    if (!isNumber)
        return misuse(Tr::tr("--index takes a whole number, counted from 0."));
    const auto stream =
        LogStream(std::max<qsizetype>(streamNames().indexOf(session.value(u"--stream"_s)), 0));
    if (stream != LogStream::Both && run.remoteId.isEmpty())
        return fail("unknown-stream"_L1,
                    Tr::tr("On this computer, a task's stdout and stderr are one log."));
    const QString role =
        session.has(u"--role"_s) ? session.value(u"--role"_s) : run.tasks.value(0).role;

    QStringList labels;
    for (const TaskStatus &task : run.tasks) {
        if (task.role == role && task.index == index)
            return QList{LogRef::of(run, task, stream)};
        labels.append(task.label());
    }
    if (labels.isEmpty()) // A cluster has not made them yet.
        return QList<LogRef>();
    return fail("unknown-task"_L1, Tr::tr("The run has no task %1. Its tasks are: %2.")
                                       .arg(TaskStatus{role, index}.label(), labels.join(u", ")));
}

Result<Exit> logs(Session &session)
{
    return session.withRun([&session](const Run &stored) {
        return RunFollower::follow(
            session, stored,
            {.ending = [](const Run &) { return Exit::Success; },
             .chooseLogs = [&session](const Run &run) { return chosenLog(session, run); },
             .needsWholeLogs = true,
             .looksOnce = !session.has(u"--follow"_s)});
    });
}

} // namespace

Command logsCommand()
{
    using enum Parameter::Kind;
    return {
        u"logs"_s, Tr::tr("Print one task's stdout and stderr."),
        withRunParameters(
            {{u"--role"_s, Optional, Tr::tr("The task's role; by default the first."), u"NAME"_s},
             {u"--index"_s, Optional, Tr::tr("Its index within the role; by default 0."), u"N"_s},
             {u"--stream"_s, Optional, Tr::tr("Of a job on a cluster; by default both."),
              u"STREAM"_s, streamNames()},
             {u"--follow"_s, Flag, Tr::tr("Go on printing until the run ends.")}}),
        logs};
}

} // namespace jobsmith::cli
