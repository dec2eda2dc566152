#include "core/Program.h"

#include <QProcess>
#include <QTimer>

namespace jobsmith {

void Program::run(QObject *context, const std::function<void(const Outcome &)> &done) const
{
    // Not a child of `context`: a dying process says that it has finished, and a widget would still
    // hear that after half of its children are gone.
    auto *process = new QProcess;
    const auto errors = std::make_shared<QByteArray>();
    const auto finish = [process, errors, done](bool hasStarted) {
        process->deleteLater();
        done(hasStarted
                 ? Outcome{true, process->readAllStandardOutput(), *errors,
                           process->exitStatus() == QProcess::NormalExit ? process->exitCode() : -1}
                 : Outcome());
    };
    QObject::connect(context, &QObject::destroyed, process, [process] {
        process->disconnect();
        process->kill();
        process->deleteLater();
    });
    QObject::connect(process, &QProcess::readyReadStandardError, context,
                     [process, errors, tell = onErrors] {
                         const QByteArray more = process->readAllStandardError();
                         *errors += more;
                         if (tell)
                             tell(more);
                     });
    QObject::connect(process, &QProcess::finished, context, [finish] { finish(true); });
    QObject::connect(process, &QProcess::errorOccurred, context,
                     [finish](QProcess::ProcessError error) {
                         if (error == QProcess::FailedToStart)
                             finish(false);
                     });
    QObject::connect(process, &QProcess::started, process, [process, bytes = input] {
        process->write(bytes);
        process->closeWriteChannel();
    });
    QTimer::singleShot(timeLimit, process, &QProcess::kill);
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const auto &[variable, value] : variables.asKeyValueRange())
        environment.insert(variable, value);
    process->setProcessEnvironment(environment);
    process->start(name, arguments);
}

} // namespace jobsmith
