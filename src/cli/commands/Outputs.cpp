#include "cli/Json.h"
#include "cli/Session.h"
#include "cli/Table.h"
#include "cli/commands/Commands.h"
#include "core/Steps.h"
#include "core/Tr.h"

#include <QDir>

namespace jobsmith::cli {
namespace {

Result<> copyInto(const QDir &folder, const Output &output, const QString &stored)
{
    const QString path = folder.filePath("./"_L1 + output.name);
    if (QFileInfo::exists(path))
        return fail("exists"_L1, Tr::tr("%1 is there already, and is not overwritten.").arg(path));
    if (!QDir().mkpath(QFileInfo(path).path()) || !QFile::copy(stored, path))
        return fail("write"_L1, Tr::tr("Cannot write %1.").arg(path));
    return {};
}

void report(Session &session, Target &target, const Run &run, const QList<Output> &outputs)
{
    QList<QStringList> rows{{u"NAME"_s, u"BYTES"_s}};
    QList<Step> downloads;
    for (const Output &output : outputs) {
        rows.append({output.name, QString::number(output.bytes)});
        downloads.append([&session, &target, run, output](const Callback<> &next) {
            target.fetchOutput(run, output, &session,
                               onSuccess(next, [&session, output, next](const QString &stored) {
                                   next(copyInto(session.value(u"--download"_s), output, stored));
                               }));
        });
    }
    session.print(session.has(u"--json"_s) ? toJson(outputs) : formatTable(rows));
    inSequence(session.has(u"--download"_s) ? downloads : QList<Step>(), session.finisher());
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
