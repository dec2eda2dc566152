#include "cli/Main.h"

#include "cli/CommandLineParser.h"
#include "cli/Session.h"
#include "cli/commands/Commands.h"
#include "core/Tr.h"

namespace jobsmith::cli {

int run(int argc, const char *const *argv)
{
    Workspace workspace = Workspace::fromEnvironment();
    const Command root{
        .name = u"jobsmith-cli"_s,
        .summary = Tr::tr("Checks, edits, submits and follows ML jobs."),
        .subcommands = {
            validateCommand(), showCommand(),         setCommand(),    convertCommand(),
            templateCommand(), imageCommand(),        secretCommand(), submitCommand(workspace),
            listCommand(),     statusCommand(),       logsCommand(),   diagnoseCommand(),
            metricsCommand(),  compareCommand(),      waitCommand(),   stopCommand(),
            deleteCommand(),   cloneCommand(),        sweepCommand(),  outputsCommand(),
            diskCommand(),     environmentsCommand(), targetCommand(), skuCommand(),
            superviseCommand()}};
    const auto invocation = parseCommandLine(root, argc, argv);
    if (!invocation)
        return int(invocation.error());

    Session session(invocation->arguments, workspace);
    QMetaObject::invokeMethod(
        &session, [&] { session.finish(invocation->command->run(session)); }, Qt::QueuedConnection);
    return QCoreApplication::exec();
}

} // namespace jobsmith::cli
