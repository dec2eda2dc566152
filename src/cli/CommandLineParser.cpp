#include "cli/CommandLineParser.h"

#include "core/Spelling.h"
#include "core/Tr.h"

// With -O2, GCC 12 sees an overflow in CLI11's moves of short strings that cannot happen.
QT_WARNING_PUSH
QT_WARNING_DISABLE_GCC("-Warray-bounds")
QT_WARNING_DISABLE_GCC("-Wstringop-overflow")
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
QT_WARNING_POP

#include <ranges>
#include <span>

namespace jobsmith::cli {
namespace {

using Kind = Parameter::Kind;

void declare(CLI::App &app, const Parameter &parameter)
{
    const std::string names =
        (parameter.shortName.isEmpty() ? parameter.name
                                       : parameter.shortName + u',' + parameter.name)
            .toStdString();
    const std::string help = parameter.help.toStdString();
    if (parameter.kind == Kind::Flag) {
        app.add_flag(names, help)->disable_flag_override();
        return;
    }
    CLI::Option *option = app.add_option(names, CLI::callback_t(), help);
    option->type_name(parameter.valueName.toStdString())
        ->required(parameter.kind == Kind::Required || parameter.kind == Kind::OneOrMore);
    if (parameter.kind == Kind::Repeated)
        option->take_all();
    if (parameter.kind == Kind::OneOrMore || parameter.kind == Kind::AnyNumber)
        option->expected(-1)->allow_extra_args()->take_all();
    std::vector<std::string> choices;
    for (const QString &choice : parameter.choices)
        choices.push_back(choice.toStdString());
    if (!choices.empty())
        option->check(CLI::IsMember(choices));
}

void declare(CLI::App &app, const Command &command)
{
    for (const Parameter &parameter : command.parameters)
        declare(app, parameter);
    app.require_subcommand(command.subcommands.empty() ? 0 : 1);
    for (const Command &child : command.subcommands) {
        CLI::App *subcommand =
            app.add_subcommand(child.name.toStdString(), child.summary.toStdString());
        subcommand->group(child.summary.isEmpty() ? "" : "Commands");
        declare(*subcommand, child);
    }
}

Invocation invocationOf(const CLI::App &app, const Command &command)
{
    for (const Command &child : command.subcommands) {
        if (const CLI::App *subcommand = app.get_subcommand(child.name.toStdString());
            subcommand->parsed())
            return invocationOf(*subcommand, child);
    }
    Arguments arguments;
    for (const Parameter &parameter : command.parameters) {
        for (const std::string &value : app.get_option(parameter.name.toStdString())->results())
            arguments[parameter.name].append(toQString(value));
    }
    return {&command, arguments};
}

/// Whether the words after "--" are the values of that command's last parameter.
bool takesCommand(const Command &root, const QString &name)
{
    const auto command = std::ranges::find(root.subcommands, name, &Command::name);
    return command != root.subcommands.end() && !command->parameters.isEmpty()
           && command->parameters.last().kind == Kind::AnyNumber;
}

/// CLI11 would only say that a subcommand is required.
void explainMissingCommand(const Command &root, const CLI::App &app, const QString &word)
{
    QStringList names;
    for (const Command &command : root.subcommands)
        names.append(command.name);
    if (word.isEmpty())
        std::cerr << app.help();
    else
        std::cerr << Tr::tr("There is no command \"%1\". %2\n")
                         .arg(word, didYouMean(word, names, Tr::tr("--help lists them.")))
                         .toStdString();
}

} // namespace

tl::expected<Invocation, Exit> parseCommandLine(const Command &root, int argc,
                                                const char *const *argv)
{
    CLI::App app(root.summary.toStdString(), root.name.toStdString());
    app.set_version_flag("--version",
                         (root.name + u' ' + QCoreApplication::applicationVersion()).toStdString());
    declare(app, root);
    // CLI11 would split a word such as [a,b], so it gets none of a command's words.
    const std::span all(argv, argc);
    const auto dashes = argc > 1 && takesCommand(root, toQString(argv[1]))
                            ? std::ranges::find(all, std::string_view("--"))
                            : all.end();
    try {
        app.parse(int(dashes - all.begin()), argv);
    } catch (const CLI::ParseError &error) {
        if (error.get_exit_code() != 0 && app.get_subcommands().empty())
            explainMissingCommand(root, app, argc > 1 ? toQString(argv[1]) : QString());
        else
            app.exit(error);
        return tl::unexpected(error.get_exit_code() == 0 ? Exit::Success : Exit::Usage);
    }
    Invocation invocation = invocationOf(app, root);
    for (const char *word : std::ranges::subrange(dashes, all.end()) | std::views::drop(1))
        invocation.arguments[invocation.command->parameters.last().name] << toQString(word);
    return invocation;
}

} // namespace jobsmith::cli
