#include "images/DockerLogin.h"

#include "core/Program.h"
#include "job/ImageReference.h"
#include "net/Http.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>

#include <unistd.h>

namespace jobsmith::images {
namespace {

using LoginCallback = std::function<void(const std::optional<Login> &)>;

/// Docker's file, and then those of podman in the order in which it reads them.
QList<QJsonObject> loginSettings()
{
    const auto folderIn = [](const char *variable, const QString &otherwise) {
        return qEnvironmentVariableIsEmpty(variable) ? otherwise : qEnvironmentVariable(variable);
    };
    const QStringList paths{
        folderIn("DOCKER_CONFIG", QDir::homePath() + "/.docker"_L1) + "/config.json"_L1,
        qEnvironmentVariable("REGISTRY_AUTH_FILE"),
        qEnvironmentVariableIsEmpty("XDG_RUNTIME_DIR")
            ? u"/run/containers/%1/auth.json"_s.arg(getuid())
            : qEnvironmentVariable("XDG_RUNTIME_DIR") + "/containers/auth.json"_L1,
        folderIn("XDG_CONFIG_HOME", QDir::homePath() + "/.config"_L1) + "/containers/auth.json"_L1};
    QList<QJsonObject> all;
    for (const QString &path : paths) {
        if (QFile file(path); !path.isEmpty() && file.open(QIODevice::ReadOnly))
            all << QJsonDocument::fromJson(file.readAll()).object();
    }
    return all;
}

/// Keys are hosts, or addresses with a scheme and a path around them.
QJsonValue entryFor(const QJsonValue &byServer, const QString &server)
{
    const auto hostOf = [](const QString &key) {
        const QString host = key.section("://"_L1, -1).section(u'/', 0, 0);
        return host == "index.docker.io"_L1 ? QString(ImageReference::dockerHub) : host;
    };
    const QJsonObject entries = byServer.toObject();
    for (const QString &key : QStringList{server} + entries.keys()) {
        if (entries.contains(key) && hostOf(key) == hostOf(server))
            return entries[key];
    }
    return {};
}

std::optional<Login> loginIn(const QJsonObject &settings, const QString &server)
{
    const QJsonValue entry = entryFor(settings["auths"_L1], server);
    if (const QString token = entry["identitytoken"_L1].toString(); !token.isEmpty())
        return Login{{}, token};
    const QString pair =
        QString::fromUtf8(QByteArray::fromBase64(entry["auth"_L1].toString().toLatin1()));
    const qsizetype colon = pair.indexOf(u':');
    return colon > 0 ? std::optional(Login{pair.first(colon), pair.sliced(colon + 1)})
                     : std::nullopt;
}

std::optional<Login> loginFrom(const Program::Outcome &helper)
{
    const QJsonObject answer = QJsonDocument::fromJson(helper.output).object();
    const Login login{answer["Username"_L1].toString().remove("<token>"_L1),
                      answer["Secret"_L1].toString()};
    return login.secret.isEmpty() ? std::nullopt : std::optional(login);
}

void findLoginIn(QList<QJsonObject> files, const QString &server, QObject *context,
                 const LoginCallback &done)
{
    if (files.isEmpty())
        return done(std::nullopt);
    const QJsonObject settings = files.takeFirst();
    const auto orNext = [=](const std::optional<Login> &login) {
        if (login)
            done(login);
        else
            findLoginIn(files, server, context, done);
    };
    const QString helper =
        entryFor(settings["credHelpers"_L1], server).toString(settings["credsStore"_L1].toString());
    if (helper.isEmpty() || helper.contains(u'/'))
        return orNext(loginIn(settings, server));
    Program{"docker-credential-"_L1 + helper, {u"get"_s}, server.toUtf8(), net::networkTimeout()}
        .run(context, [orNext](const Program::Outcome &outcome) { orNext(loginFrom(outcome)); });
}

} // namespace

void findDockerLogin(const QString &host, QObject *context, const LoginCallback &done)
{
    const QString server =
        host == ImageReference::dockerHub ? ImageReference::dockerHubLogin : host;
    if (const auto given =
            loginIn(QJsonDocument::fromJson(qgetenv("DOCKER_AUTH_CONFIG")).object(), server))
        return done(given);
    findLoginIn(loginSettings(), server, context, done);
}

} // namespace jobsmith::images
