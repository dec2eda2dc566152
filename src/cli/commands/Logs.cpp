#include "cli/RunFollower.h"
#include "cli/commands/Commands.h"
#include "core/Tr.h"

namespace jobsmith::cli {
namespace {

Result<qsizetype> chosenTask(const Session &session, const Run &run)
{
    bool isNumber = true;
    const qint64 index =
        session.has(u"--index"_s) ? session.value(u"--index"_s).toLongLong(&isNumber) : 0;
    if (!isNumber)
        return misuse(Tr::tr("--index takes a whole number, counted from 0."));
    const QString role =
        session.has(u"--role"_s) ? session.value(u"--role"_s) : run.tasks.value(0).role;

    QStringList labels;
    for (const TaskStatus &task : run.tasks) {
        if (task.role == role && task.index == index)
            return labels.size();
        labels.append(task.label());
    }
    return fail("unknown-task"_L1, Tr::tr("The run has no task %1. Its tasks are: %2.")
                                       .arg(TaskStatus{role, index}.label(), labels.join(u", ")));
}

Result<Exit> logs(Session &session)
{
    return session.withRun([&session](const Run &run) {
        return chosenTask(session, run).map([&](qsizetype task) {
            if (session.has(u"--follow"_s))
                return RunFollower::follow(session, run, {task},
                                           [](const Run &) { return Exit::Success; });
            LogReader reader(session.workspace().runs().logPath(run.id, task));
            printLog(session, reader);
            return Exit::Success;
        });
    });
}

} // namespace

Command logsCommand()
{
    using enum Parameter::Kind;
    return {u"logs"_s,
            Tr::tr("Print one task's stdout and stderr."),
            {runParameter(),
             {u"--role"_s, Optional, Tr::tr("The task's role; by default the first."), u"NAME"_s},
             {u"--index"_s, Optional, Tr::tr("Its index within the role; by default 0."), u"N"_s},
             {u"--follow"_s, Flag, Tr::tr("Go on printing until the run ends.")}},
            logs};
}

} // namespace jobsmith::cli
