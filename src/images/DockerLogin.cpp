#include "images/DockerLogin.h"

#include "core/Program.h"
#include "job/ImageReference.h"
#include "net/Http.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>

namespace jobsmith::images {
namespace {

using LoginCallback = std::function<void(const std::optional<Login> &)>;

QJsonObject dockerSettings()
{
    const QString folder = qEnvironmentVariable("DOCKER_CONFIG");
    QFile file((folder.isEmpty() ? QDir::homePath() + "/.docker"_L1 : folder) + "/config.json"_L1);
    return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object()
                                          : QJsonObject();
}

/// Keys are hosts, or addresses with a scheme and a path around them.
QJsonValue entryFor(const QJsonValue &byServer, const QString &server)
{
    const auto hostOf = [](const QString &key) {
        return key.section("://"_L1, -1).section(u'/', 0, 0);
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

} // namespace

void findDockerLogin(const QString &host, QObject *context, const LoginCallback &done)
{
    const QString server =
        host == ImageReference::dockerHub ? ImageReference::dockerHubLogin : host;
    if (const auto given =
            loginIn(QJsonDocument::fromJson(qgetenv("DOCKER_AUTH_CONFIG")).object(), server))
        return done(given);
    const QJsonObject settings = dockerSettings();
    const QString helper =
        entryFor(settings["credHelpers"_L1], server).toString(settings["credsStore"_L1].toString());
    if (helper.isEmpty() || helper.contains(u'/'))
        return done(loginIn(settings, server));
    Program{"docker-credential-"_L1 + helper, {u"get"_s}, server.toUtf8(), net::patience()}.run(
        context, [done](const Program::Outcome &outcome) { done(loginFrom(outcome)); });
}

} // namespace jobsmith::images
