#include "cli/Session.h"
#include "cli/commands/Commands.h"
#include "runs/SweepStore.h"
#include "templates/Templates.h"

namespace jobsmith::cli {
namespace {

QStringList valuesFor(const Session &session, const QString &family, const Parameter &parameter)
{
    constexpr int latestRuns = 50;
    QStringList values = parameter.choices;
    RunStore &runs = session.workspace().runs();
    const bool isName = parameter.name == "NAME"_L1;
    if (parameter.name == "RUN"_L1) {
        std::ranges::transform(runs.latest(latestRuns).value_or(RunStore::Changes()).runs,
                               std::back_inserter(values), &Run::id);
    } else if (parameter.name == "SWEEP"_L1) {
        std::ranges::transform(SweepStore(runs).all().value_or(QList<Sweep>()),
                               std::back_inserter(values), &Sweep::id);
    } else if (parameter.name == "--target"_L1 || (isName && family == "target"_L1)) {
        std::ranges::transform(session.workspace().targets(), std::back_inserter(values),
                               &Target::id);
    } else if (parameter.name == "--template"_L1 || (isName && family == "template"_L1)) {
        std::ranges::transform(templates::builtIn() + templates::savedIn(session.templateFolder()),
                               std::back_inserter(values), &Template::name);
    }
    return values;
}

QStringList proposalsAfter(const Session &session, QStringList words, const QString &start)
{
    const Command root = rootCommand(session.workspace());
    const Command *command = &root;
    const QString family = words.value(0);
    while (!command->subcommands.empty() && !words.isEmpty()) {
        const auto child =
            std::ranges::find(command->subcommands, words.takeFirst(), &Command::name);
        if (child == command->subcommands.end())
            return {};
        command = &*child;
    }
    QStringList proposals;
    for (const Command &child : command->subcommands)
        proposals << (child.summary.isEmpty() ? QStringList() : QStringList{child.name});
    for (const Parameter &parameter : command->parameters) {
        const bool isOption = parameter.name.startsWith(u'-');
        if (isOption && parameter.kind != Parameter::Kind::Flag && words.endsWith(parameter.name))
            return valuesFor(session, family, parameter);
        if (isOption == start.startsWith(u'-'))
            proposals << (isOption ? QStringList{parameter.name}
                                   : valuesFor(session, family, parameter));
    }
    return proposals;
}

Result<Exit> complete(Session &session)
{
    QStringList words = qEnvironmentVariable("JOBSMITH_WORDS").split(u'\n');
    words.removeLast();
    const QString start = words.isEmpty() ? QString() : words.takeLast();
    for (const QString &proposal : proposalsAfter(session, words, start)) {
        if (proposal.startsWith(start))
            session.printLine(oneLine(proposal));
    }
    return Exit::Success;
}

} // namespace

/// For the shells' completion scripts. JOBSMITH_WORDS has a line for each word up to the caret, and
/// then one with a dot, so that an empty last word survives.
Command completeCommand()
{
    return {.name = u"complete"_s, .run = complete};
}

} // namespace jobsmith::cli
