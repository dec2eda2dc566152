#include "analysis/EventRecords.h"
#include "analysis/MetricCsv.h"
#include "analysis/MetricReader.h"
#include "cli/MetricJson.h"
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
    const auto print = [&session](const Run &run, const Metrics &metrics) {
        if (session.has(u"--csv"_s))
            session.print(toCsv({{run, metrics}}));
        else
            writeJson(metrics, std::bind_front(&Session::print, &session));
        return Exit::Success;
    };
    const auto printRun = [&session, print](const QList<Run> &runs) {
        return tasksToRead(session, runs.first()).map([&](const QList<TaskStatus> &tasks) {
            return print(runs.first(),
                         readMetrics(session.workspace().runs(), runs.first(), tasks));
        });
    };
    return withRunOrLog(
        session,
        [=, &session](const Run &stored) {
            return withFreshMetrics(session, {stored}, choose, printRun);
        },
        [&](const QString &path) {
            Metrics metrics = isEventFileName(path) ? Metrics() : readMetrics({path});
            if (isEventFileName(path))
                readEventRecords(path, {}, metrics);
            return print({.name = session.value(u"--log"_s)}, metrics);
        });
}

} // namespace

Command metricsCommand()
{
    return {u"metrics"_s, Tr::tr("Print the metrics in a run's log, as {\"NAME\": [values...]}."),
            withRunOrLogParameters(taskParameters() << Parameter{u"--csv"_s, Parameter::Kind::Flag,
                                                                 Tr::tr("Print CSV instead.")}),
            printMetrics};
}

} // namespace jobsmith::cli
