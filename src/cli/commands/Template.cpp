#include "cli/Session.h"
#include "cli/commands/Commands.h"
#include "core/Tr.h"
#include "templates/Templates.h"

namespace jobsmith::cli {
namespace {

Result<Exit> listTemplates(Session &session)
{
    session.printLine(templates::names().join(u'\n'));
    return Exit::Success;
}

Result<Exit> showTemplate(Session &session)
{
    return templates::text(session.value(u"NAME"_s)).map([&](const QByteArray &text) {
        session.print(text);
        return Exit::Success;
    });
}

} // namespace

Command templateCommand()
{
    return {.name = u"template"_s,
            .summary = Tr::tr("List or print the built-in job files."),
            .subcommands = {{u"list"_s, Tr::tr("Print one name a line."), {}, listTemplates},
                            {u"show"_s,
                             Tr::tr("Print a template."),
                             {{u"NAME"_s, Parameter::Kind::Required, Tr::tr("Its name.")}},
                             showTemplate}}};
}

} // namespace jobsmith::cli
