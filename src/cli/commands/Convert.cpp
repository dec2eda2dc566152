#include "cli/Input.h"
#include "cli/commands/Commands.h"
#include "core/Tr.h"
#include "formats/Registry.h"

namespace jobsmith::cli {
namespace {

Result<Exit> convert(Session &session)
{
    const Result<Input> input = Input::readParsable(session);
    if (!input)
        return fail(input.error());
    input->tellOfProblems();
    if (input->file.firstError())
        return Exit::Failure;
    session.print(input->file.text());
    return Exit::Success;
}

} // namespace

Command convertCommand()
{
    return {u"convert"_s, Tr::tr("Print a file in another format, and on stderr what has changed."),
            withInputParameters(
                {{u"FILE"_s, Parameter::Kind::Required, Tr::tr("A job file, or - for stdin.")},
                 {u"--to"_s, Parameter::Kind::Required, Tr::tr("The format to write."), u"FORMAT"_s,
                  formatIds()}}),
            convert};
}

} // namespace jobsmith::cli
