#include "core/Tr.h"
#include "ui/controls/Theme.h"
#include "ui/shell/MainWindow.h"
#include "ui/shell/Prompts.h"

#include <QApplication>
#include <QCommandLineParser>

using namespace jobsmith;

namespace {

bool hasDisplay()
{
    return !qEnvironmentVariableIsEmpty("DISPLAY")
           || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")
           || !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

/// Ends the program after --help, --version or a mistake.
QStringList filesOnCommandLine()
{
    QCoreApplication::setApplicationVersion(QStringLiteral(JOBSMITH_VERSION));
    QCommandLineParser parser;
    parser.setApplicationDescription(
        Tr::tr("Write ML jobs in a form or in YAML, run them and follow them."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(u"FILE"_s, Tr::tr("Job files to open."), u"[FILE...]"_s);
    if (!parser.parse(QCoreApplication::arguments())) {
        std::fprintf(stderr, "%s\n", qUtf8Printable(parser.errorText()));
        std::exit(2);
    }
    parser.process(QCoreApplication::arguments());
    return parser.positionalArguments();
}

} // namespace

int main(int argc, char *argv[])
{
    if (!hasDisplay()) {
        // QApplication would abort.
        const QCoreApplication application(argc, argv);
        filesOnCommandLine();
        std::fprintf(
            stderr, "%s\n",
            qUtf8Printable(Tr::tr(
                "There is no display to open the window on. In a terminal, use jobsmith-cli.")));
        return 1;
    }

    const QApplication application(argc, argv);
    QApplication::setApplicationDisplayName(u"Jobsmith"_s);
    QApplication::setDesktopFileName(u"jobsmith"_s);
    const QStringList files = filesOnCommandLine();

    Workspace workspace = Workspace::fromEnvironment();
    Preferences preferences(workspace.folders());
    Prompts prompts;
    applyTheme(preferences.theme());
    MainWindow window(workspace, preferences, prompts);
    window.show();
    window.openFiles(files);
    return QApplication::exec();
}
