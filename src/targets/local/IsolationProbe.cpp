#include "targets/local/IsolationProbe.h"

#include "core/Tr.h"
#include "targets/local/Container.h"
#include "targets/local/Sandbox.h"

#include <QProcess>
#include <QTimer>

using namespace std::chrono_literals;

namespace jobsmith::local {
namespace {

/// Succeeds if the command does; the error is the last line that it printed, or why there is none.
void tryCommand(const CommandLine &command, QObject *context, const Callback<> &done)
{
    auto *process = new QProcess(context);
    const auto finish = [process, done](const QString &problem) {
        process->disconnect();
        process->deleteLater();
        done(problem.isEmpty() ? Result<>() : fail("probe"_L1, problem));
    };
    QObject::connect(process, &QProcess::errorOccurred, context,
                     [process, finish](QProcess::ProcessError error) {
                         if (error == QProcess::FailedToStart)
                             finish(Tr::tr("%1 is not installed").arg(process->program()));
                     });
    QObject::connect(
        process, &QProcess::finished, context,
        [process, finish](int code, QProcess::ExitStatus status) {
            const QString said =
                QString::fromUtf8(process->readAllStandardError()).trimmed().section(u'\n', -1);
            if (status == QProcess::NormalExit && code == 0)
                finish({});
            else
                finish(said.isEmpty() ? Tr::tr("%1 does not answer").arg(process->program())
                                      : said);
        });
    QTimer::singleShot(10s, process, &QProcess::kill);
    process->setStandardInputFile(QProcess::nullDevice());
    process->setStandardOutputFile(QProcess::nullDevice());
    process->start(command.program, command.arguments);
}

} // namespace

void findEngine(QObject *context, const Callback<QString> &done)
{
    tryCommand({u"podman"_s, {u"info"_s}}, context, [context, done](const Result<> &podman) {
        if (podman)
            return done(u"podman"_s);
        // Unlike "info", "version" fails in every release when there is no daemon.
        tryCommand({u"docker"_s, {u"version"_s}}, context, [podman, done](const Result<> &docker) {
            if (docker)
                return done(u"docker"_s);
            done(fail("no-engine"_L1, Tr::tr("No container engine answers (%1; %2).")
                                          .arg(podman.error().message, docker.error().message)));
        });
    });
}

void trySandbox(QObject *context, const Callback<> &done)
{
    tryCommand(inSandbox({}, {u"-c"_s, u":"_s}), context, [done](const Result<> &tried) {
        done(tried ? tried
                   : fail("no-sandbox"_L1,
                          Tr::tr("This system does not allow a bubblewrap sandbox (%1).")
                              .arg(tried.error().message)));
    });
}

void resolveImages(const QString &engine, QStringList images, QObject *context,
                   const std::function<void(QMap<QString, QString>)> &done)
{
    if (images.isEmpty())
        return done({});
    const QString image = images.takeLast();
    images.removeAll(image);
    tryCommand({engine, {u"image"_s, u"inspect"_s, u"--"_s, image}}, context,
               [=](const Result<> &isHere) {
                   resolveImages(engine, images, context, [=](QMap<QString, QString> names) {
                       names.insert(image, isHere ? image : withRegistry(image));
                       done(names);
                   });
               });
}

} // namespace jobsmith::local
