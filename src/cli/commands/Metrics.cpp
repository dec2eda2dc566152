#include "analysis/MetricCsv.h"
#include "analysis/MetricReader.h"
#include "cli/Json.h"
#include "cli/RunLogs.h"
#include "cli/commands/Commands.h"
#include "core/Tr.h"

namespace jobsmith::cli {
namespace {

Result<QList<TaskStatus>> tasksToRead(const Session &session, const Run &run)
{
    if (!session.has(u"--role"_s) && !session.has(u"--index"_s))
        return tasksWithMetrics(run);
    return chosenTask(session, run).map([](const TaskStatus &task) { return QList{task}; });
}

Result<Exit> printMetrics(Session &session)
{
    const auto choose = [&session](const Run &run) {
        QList<LogRef> logs;
        for (const TaskStatus &task : tasksToRead(session, run).value_or(QList<TaskStatus>()))
            logs.append(LogRef::of(run, task));
        return logs;
    };
    const auto print = [&session](const QList<Run> &runs) {
        return tasksToRead(session, runs.first()).map([&](const QList<TaskStatus> &tasks) {
            const Metrics read = readMetrics(session.workspace().runs(), runs.first(), tasks);
            session.print(session.has(u"--csv"_s) ? toCsv({{runs.first(), read}}) : toJson(read));
            return Exit::Success;
        });
    };
    return session.withRun([=, &session](const Run &stored) {
        return withFreshLogs(session, {stored}, choose, print);
    });
}

} // namespace

Command metricsCommand()
{
    return {u"metrics"_s, Tr::tr("Print the metrics in a run's log, as {\"NAME\": [values...]}."),
            withRunParameters(taskParameters() << Parameter{u"--csv"_s, Parameter::Kind::Flag,
                                                            Tr::tr("Print CSV instead.")}),
            printMetrics};
}

} // namespace jobsmith::cli
