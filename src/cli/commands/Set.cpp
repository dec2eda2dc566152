#include "cli/Input.h"
#include "cli/commands/Commands.h"
#include "core/Tr.h"
#include "document/TextFile.h"
#include "formats/FieldPath.h"
#include "formats/Registry.h"

namespace jobsmith::cli {
namespace {

Result<JobFile> assign(const Input &input, qsizetype job, const QString &assignment)
{
    const QString path = assignment.section(u'=', 0, 0);
    if (path == assignment)
        return misuse(Tr::tr("\"%1\" is not of the form FIELD=VALUE.").arg(assignment));
    return parseFieldPath(input.file, job, path).and_then([&](const FieldRef &field) {
        return input.file.edited(SetField{field, assignment.sliced(path.size() + 1)})
            .map_error([&](Error error) {
                error.message.prepend(path + ": "_L1);
                return input.located(error);
            });
    });
}

void tellOfNewProblems(const JobFile &before, const Input &after)
{
    for (const Diagnostic &diagnostic : after.file.diagnostics()) {
        if (std::ranges::count(before.diagnostics(), diagnostic.message, &Diagnostic::message) == 0)
            Session::tell(diagnosticLine(after.name, diagnostic));
    }
}

Result<Exit> set(Session &session)
{
    const bool isInPlace = session.has(u"--in-place"_s);
    if (isInPlace && session.value(u"FILE"_s) == "-"_L1)
        return misuse(Tr::tr("-i needs a file, not stdin."));
    Result<Input> input =
        session.target().and_then([&](Target *) { return Input::readParsable(session); });
    const Result<qsizetype> job =
        input.and_then([&](const Input &read) { return read.chosenJob(session); });
    if (!job)
        return fail(job.error());

    const JobFile original = input->file;
    for (const QString &assignment : session.values(u"ASSIGNMENT"_s)) {
        const Result<JobFile> edited = assign(*input, *job, assignment);
        if (!edited)
            return fail(edited.error());
        input->file = *edited;
    }
    tellOfNewProblems(original, *input);

    const DecodedText result{input->file.text(), input->encoding};
    if (isInPlace)
        return replaceTextFile(input->name, DecodedText{original.text(), input->encoding}, result)
            .map([] { return Exit::Success; });
    session.print(result.encoded());
    return Exit::Success;
}

} // namespace

Command setCommand()
{
    const QString fields = fieldPathPatterns(*allFormats().first()).join(u", ");
    return {u"set"_s, Tr::tr("Change fields, and leave every other byte as it is."),
            withInputParameters(
                {{u"FILE"_s, Parameter::Kind::Required, Tr::tr("A job file, or - for stdin.")},
                 {u"ASSIGNMENT"_s, Parameter::Kind::OneOrMore,
                  Tr::tr("FIELD=VALUE. The fields are: %1.").arg(fields)},
                 {.name = u"--in-place"_s,
                  .kind = Parameter::Kind::Flag,
                  .help = Tr::tr("Save the file instead of printing it."),
                  .shortName = u"-i"_s},
                 targetParameter(Tr::tr("The target that the job is meant for."))}),
            set};
}

} // namespace jobsmith::cli
