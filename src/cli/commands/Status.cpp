#include "cli/Json.h"
#include "cli/Session.h"
#include "cli/Table.h"
#include "cli/commands/Commands.h"
#include "core/Tr.h"

namespace jobsmith::cli {
namespace {

QByteArray describe(const Run &run)
{
    QList<QStringList> facts{{Tr::tr("Id"), run.id},
                             {Tr::tr("Name"), run.name},
                             {Tr::tr("Target"), run.target},
                             {Tr::tr("State"), stateName(run.state)},
                             {Tr::tr("Exit code"), cellOf(run.exitCode)},
                             {Tr::tr("Message"), run.message},
                             {Tr::tr("Retries"), run.retries > 0 ? cellOf(run.retries) : QString()},
                             {Tr::tr("Isolation"), run.isolation},
                             {Tr::tr("Work folder"), run.workFolder},
                             {Tr::tr("Submitted"), cellOf(run.submitted)},
                             {Tr::tr("Finished"), cellOf(run.finished)}};
    facts.removeIf([](const QStringList &fact) { return fact.last().isEmpty(); });

    QList<QStringList> tasks{{u"ROLE"_s, u"INDEX"_s, u"STATE"_s, u"EXIT"_s, u"RETRIES"_s}};
    for (const TaskStatus &task : run.tasks)
        tasks.append({task.role, QString::number(task.index), stateName(task.state),
                      cellOf(task.exitCode), cellOf(task.retries)});
    return formatTable(facts) + '\n' + formatTable(tasks);
}

Result<Exit> status(Session &session)
{
    return session.withRun([&session](const Run &run) {
        session.print(session.has(u"--json"_s) ? toJson(run) : describe(run));
        return Exit::Success;
    });
}

} // namespace

Command statusCommand()
{
    return {u"status"_s,
            Tr::tr("Print the state of a run and of its tasks."),
            {runParameter(), jsonParameter()},
            status};
}

} // namespace jobsmith::cli
