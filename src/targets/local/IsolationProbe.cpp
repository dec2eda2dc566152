#include "targets/local/IsolationProbe.h"

#include "core/Program.h"
#include "core/Tr.h"
#include "targets/local/Container.h"
#include "targets/local/Sandbox.h"

using namespace std::chrono_literals;

namespace jobsmith::local {
namespace {

/// Succeeds if the command does; the error is the last line that it printed, or why there is none.
void tryCommand(const CommandLine &command, QObject *context, const Callback<> &done)
{
    Program{command.program, command.arguments, {}, 10s}.run(
        context, [name = command.program, done](const Program::Outcome &outcome) {
            const QString said = QString::fromUtf8(outcome.errors).trimmed().section(u'\n', -1);
            if (outcome.exitCode == 0)
                return done({});
            done(fail("probe"_L1, !outcome.hasStarted ? Tr::tr("%1 is not installed").arg(name)
                                  : said.isEmpty()    ? Tr::tr("%1 does not answer").arg(name)
                                                      : said));
        });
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
