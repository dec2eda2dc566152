#include "cli/Input.h"
#include "cli/Session.h"
#include "cli/commands/Commands.h"
#include "core/Tr.h"
#include "templates/Templates.h"

namespace jobsmith::cli {
namespace {

Result<Exit> listTemplates(Session &session)
{
    session.printLine(templates::names(session.templateFolder()).join(u'\n'));
    return Exit::Success;
}

Result<Exit> showTemplate(Session &session)
{
    return templates::text(session.value(u"NAME"_s), session.templateFolder())
        .map([&](const QByteArray &text) {
            session.print(text);
            return Exit::Success;
        });
}

Result<Exit> saveTemplate(Session &session)
{
    using enum templates::IfTaken;
    return Input::readParsable(session)
        .and_then([&](const Input &input) {
            return templates::save(session.templateFolder(), session.value(u"NAME"_s), input.file,
                                   session.has(u"--replace"_s) ? Replace : Refuse);
        })
        .map([&](const QString &path) {
            session.printLine(path);
            return Exit::Success;
        });
}

} // namespace

Command templateCommand()
{
    return {.name = u"template"_s,
            .summary = Tr::tr("List, print or save job files to start from."),
            .subcommands = {
                {u"list"_s, Tr::tr("Print one name a line."), {}, listTemplates},
                {u"show"_s,
                 Tr::tr("Print a template."),
                 {{u"NAME"_s, Parameter::Kind::Required, Tr::tr("Its name.")}},
                 showTemplate},
                {u"save"_s,
                 Tr::tr("Store a file as the template my/NAME, without its secrets."),
                 {{u"FILE"_s, Parameter::Kind::Required, Tr::tr("A job file, or - for stdin.")},
                  {u"NAME"_s, Parameter::Kind::Required, Tr::tr("What to call it.")},
                  {u"--replace"_s, Parameter::Kind::Flag, Tr::tr("Replace one of that name.")}},
                 saveTemplate}}};
}

} // namespace jobsmith::cli
