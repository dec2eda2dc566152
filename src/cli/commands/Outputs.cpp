#include "cli/Json.h"
#include "cli/Session.h"
#include "cli/Table.h"
#include "cli/commands/Commands.h"
#include "core/Steps.h"
#include "core/Tr.h"
#include "targets/OutputDownload.h"

namespace jobsmith::cli {
namespace {

void report(Session &session, Target &target, const Run &run, const QList<Output> &all)
{
    QList<Output> outputs;
    QList<QStringList> rows{{u"NAME"_s, u"BYTES"_s}};
    for (const Output &output : all) {
        if (!output.whyLeftOut.isEmpty()) {
            Session::warn(Tr::tr("%1 is left out. %2").arg(output.name, output.whyLeftOut));
            continue;
        }
        outputs.append(output);
        rows.append({output.name, QString::number(output.bytes)});
    }
    session.print(session.has(u"--json"_s) ? toJson(outputs) : formatTable(rows));
    if (session.has(u"--download"_s))
        downloadOutputs(target, run, outputs, session.value(u"--download"_s), &session,
                        session.finisher());
    else
        session.finish(Exit::Success);
}

Result<Exit> outputs(Session &session)
{
    return session.withRun([&session](const Run &run) {
        return session.workspace().targetOf(run).map([&](Target *target) {
            target->listOutputs(
                run, &session,
                onSuccess(session.finisher(), [&session, target, run](const QList<Output> &all) {
                    report(session, *target, run, all);
                }));
            return Exit::Later;
        });
    });
}

} // namespace

Command outputsCommand()
{
    return {u"outputs"_s, Tr::tr("List the files that a step has written to its outputs."),
            withRunParameters({{u"--download"_s, Parameter::Kind::Optional,
                                Tr::tr("Also copy them into this folder."), u"DIR"_s},
                               jsonParameter()}),
            outputs};
}

} // namespace jobsmith::cli
