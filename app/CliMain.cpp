#include "cli/Main.h"

#include <QCoreApplication>

#include <csignal>
#include <fcntl.h>
#include <unistd.h>

int main(int argc, char *argv[])
{
    // A reader that has gone, such as head, must not end a command half-way.
    std::signal(SIGPIPE, SIG_IGN);
    // The next file to be opened would take the place of a closed stream, and get what is printed.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (::fcntl(stream, F_GETFD) < 0)
            ::open("/dev/null", O_RDWR);
    }
    // Qt warns on stderr when the locale is not UTF-8, although it then uses UTF-8 anyway.
    const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType, const QMessageLogContext &, const QString &) {});
    const QCoreApplication application(argc, argv);
    qInstallMessageHandler(usual);
    QCoreApplication::setApplicationVersion(QStringLiteral(JOBSMITH_VERSION));
    return jobsmith::cli::run(argc, argv);
}
