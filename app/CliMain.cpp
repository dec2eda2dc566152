#include "cli/Main.h"

#include <QCoreApplication>

int main(int argc, char *argv[])
{
    // Qt warns on stderr when the locale is not UTF-8, although it then uses UTF-8 anyway.
    const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType, const QMessageLogContext &, const QString &) {});
    const QCoreApplication application(argc, argv);
    qInstallMessageHandler(usual);
    QCoreApplication::setApplicationVersion(QStringLiteral(JOBSMITH_VERSION));
    return jobsmith::cli::run(argc, argv);
}
