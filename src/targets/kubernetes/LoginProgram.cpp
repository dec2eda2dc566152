#include "targets/kubernetes/LoginProgram.h"

#include "core/Program.h"
#include "core/Shell.h"
#include "core/Tr.h"
#include "formats/Format.h"
#include "targets/Account.h"

#include <QCryptographicHash>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace jobsmith::kubernetes {
namespace {

/// Long enough to sign in with a browser, which some programs open.
constexpr std::chrono::seconds loginTime(180);

QString execInfo(const LoginProgram &program, const QUrl &server, const net::Route &route)
{
    QJsonObject spec{{u"interactive"_s, false}};
    if (program.wantsClusterInfo)
        spec.insert("cluster"_L1,
                    QJsonObject{{u"server"_s, server.toString()},
                                {u"tls-server-name"_s, route.serverName},
                                {u"insecure-skip-tls-verify"_s, route.skipsVerification},
                                {u"certificate-authority-data"_s,
                                 QString::fromLatin1(route.authorities.toBase64())},
                                {u"proxy-url"_s, route.proxy.toString()}});
    const QJsonObject info{
        {u"apiVersion"_s, program.apiVersion}, {u"kind"_s, u"ExecCredential"_s}, {u"spec"_s, spec}};
    return QString::fromUtf8(QJsonDocument(info).toJson(QJsonDocument::Compact));
}

tl::unexpected<Error> loginFailure(const LoginProgram &program, const QString &what)
{
    return fail(signInFailedCode,
                Tr::tr("The login program %1 %2").arg(program.command, what).simplified());
}

Result<LoginProgram::Credentials> credentialsFrom(const LoginProgram &program,
                                                  const Program::Outcome &outcome)
{
    if (!outcome.hasStarted)
        return loginFailure(program, Tr::tr("is not installed, or cannot be started. %1")
                                         .arg(program.installHint.left(600)));
    if (outcome.exitCode != 0)
        return loginFailure(program, (outcome.exitCode < 0 ? Tr::tr("did not finish. %1")
                                                           : Tr::tr("has failed. %1"))
                                         .arg(QString::fromUtf8(outcome.errors.right(600))));

    const QJsonDocument reply = QJsonDocument::fromJson(outcome.output);
    const QJsonValue status = reply["status"_L1];
    LoginProgram::Credentials found{
        status["token"_L1].toString(), status["clientCertificateData"_L1].toString().toLatin1(),
        status["clientKeyData"_L1].toString().toLatin1(),
        QDateTime::fromString(status["expirationTimestamp"_L1].toString(), Qt::ISODate)};
    if (found.token.isEmpty() && found.key.isEmpty())
        return loginFailure(program,
                            Tr::tr("has printed no ExecCredential with a token or a certificate."));
    if (reply["apiVersion"_L1] != program.apiVersion)
        return loginFailure(
            program, Tr::tr("answers in another apiVersion than %1, which the kubeconfig asks for.")
                         .arg(program.apiVersion));
    return found;
}

} // namespace

QString LoginProgram::commandLine() const
{
    static const QRegularExpression secretName(u"secret|passw|token$|key$"_s,
                                               QRegularExpression::CaseInsensitiveOption);
    const auto shown = [](const QString &name, const QString &value) {
        return name.contains(secretName) ? toQString(secretMask) : shellWord(value);
    };
    QStringList words;
    for (const auto &[name, value] : variables.asKeyValueRange())
        words << shellWord(name) + u'=' + shown(name, value);
    words << shellWord(command);
    static const QRegularExpression option(uR"(\A(-[\w-]+)(?:=(.*))?\z)"_s,
                                           QRegularExpression::DotMatchesEverythingOption);
    QString openOption; // The one whose value may come next.
    for (const QString &argument : arguments) {
        const QRegularExpressionMatch match = option.match(argument);
        words << (match.hasCaptured(2)
                      ? match.captured(1) + u'=' + shown(match.captured(1), match.captured(2))
                      : shown(match.hasMatch() ? QString() : openOption, argument));
        openOption = match.hasCaptured(2) ? QString() : match.captured(1);
    }
    return words.join(u' ');
}

QString LoginProgram::fingerprint() const
{
    const QStringList parts{command, shellLine(arguments), shellLine(variables.keys()),
                            shellLine(variables.values())};
    return QString::fromLatin1(
        QCryptographicHash::hash(shellLine(parts).toUtf8(), QCryptographicHash::Sha256).toHex());
}

void LoginProgram::run(const QUrl &server, const net::Route &route, QObject *context,
                       const std::function<void(const QString &)> &tell,
                       const Callback<Credentials> &done) const
{
    if (interactiveMode == "Always"_L1)
        return done(loginFailure(
            *this, Tr::tr("always needs a terminal, and Jobsmith has none to give it. If it can do "
                          "without, write interactiveMode: IfAvailable.")));
    Program program{command, arguments, {}, loginTime, variables};
    program.variables.insert(u"KUBERNETES_EXEC_INFO"_s, execInfo(*this, server, route));
    program.onErrors = [tell](const QByteArray &bytes) { tell(QString::fromUtf8(bytes)); };
    program.run(context, [*this, done](const Program::Outcome &outcome) {
        done(credentialsFrom(*this, outcome));
    });
}

} // namespace jobsmith::kubernetes
