#include "cli/Input.h"
#include "cli/Json.h"
#include "cli/commands/Commands.h"
#include "core/Tr.h"

namespace jobsmith::cli {
namespace {

Result<Exit> show(Session &session)
{
    const Result<Input> input = Input::readParsable(session);
    if (!input)
        return fail(input.error());
    QList<Job> jobs = input->file.jobs();
    if (session.has(u"--job"_s)) {
        const Result<qsizetype> job = input->chosenJob(session);
        if (!job)
            return fail(job.error());
        jobs = jobs.sliced(*job, 1);
    }
    if (const Diagnostic *error = input->file.firstError())
        Session::tell(diagnosticLine(input->name, *error)); // It may be why a value is null.
    session.print(toJson(input->formatId(), jobs));
    return Exit::Success;
}

} // namespace

Command showCommand()
{
    return {u"show"_s, Tr::tr("Print a file's jobs as JSON, each role with its rendered script."),
            withInputParameters(
                {{u"FILE"_s, Parameter::Kind::Required, Tr::tr("A job file, or - for stdin.")}}),
            show};
}

} // namespace jobsmith::cli
