#include "analysis/Diagnosis.h"
#include "cli/Json.h"
#include "cli/RunLogs.h"
#include "cli/commands/Commands.h"
#include "core/Tr.h"

namespace jobsmith::cli {
namespace {

Result<Exit> printDiagnosis(Session &session, const Run &run)
{
    if (run.state != RunState::Failed)
        return fail("not-failed"_L1, Tr::tr("The run has not failed. Its state is: %1. %2")
                                         .arg(stateName(run.state), run.message)
                                         .trimmed());
    const Diagnosis diagnosis = Diagnosis::of(session.workspace().runs(), run);
    const std::optional<TaskStatus> task =
        run.tasks.isEmpty() ? std::nullopt : std::optional(run.tasks[taskToBlame(run)]);
    if (session.has(u"--json"_s)) {
        session.print(toJson(diagnosis, task));
        return Exit::Success;
    }
    QStringList lines{run.message};
    if (!diagnosis.rule.isEmpty())
        lines << diagnosis.title + u':' << "  "_L1 + diagnosis.quote
              << Tr::tr("What to do: %1.").arg(diagnosis.remedy);
    else if (task && !diagnosis.lastLines.isEmpty())
        lines << Tr::tr("The last lines of task %1:").arg(task->label());
    for (const QString &line : diagnosis.rule.isEmpty() ? diagnosis.lastLines : QStringList())
        lines << "  "_L1 + line;
    lines.removeAll(QString());
    for (const QString &line : std::as_const(lines))
        session.printLine(oneLine(line));
    return Exit::Success;
}

Result<Exit> diagnose(Session &session)
{
    return session.withRun([&session](const Run &stored) {
        return withFreshLogs(session, {stored}, logToBlame, [&session](const QList<Run> &runs) {
            return printDiagnosis(session, runs.first());
        });
    });
}

} // namespace

Command diagnoseCommand()
{
    return {u"diagnose"_s, Tr::tr("Say why a run has failed, or else print its last lines."),
            withRunParameters({jsonParameter()}), diagnose};
}

} // namespace jobsmith::cli
