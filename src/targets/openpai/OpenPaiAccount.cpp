#include "targets/openpai/OpenPaiAccount.h"

#include "core/Steps.h"
#include "net/Address.h"
#include "net/BrowserCallback.h"
#include "targets/openpai/Replies.h"

#include <QJsonDocument>
#include <QTimer>

using namespace std::chrono_literals;

namespace jobsmith::openpai {
namespace {

constexpr auto longestSignOn = 10min;

/// What a token says of itself. Only the server can tell whether that is true.
QJsonObject claimsOf(const QString &token)
{
    return QJsonDocument::fromJson(QByteArray::fromBase64(token.section(u'.', 1, 1).toLatin1(),
                                                          QByteArray::Base64UrlEncoding))
        .object();
}

} // namespace

QByteArray authorizationFor(const QString &token)
{
    const QJsonObject claims = claimsOf(token);
    if (claims["application"_L1].toBool())
        return "Basic " + (claims["username"_L1].toString() + u':' + token).toUtf8().toBase64();
    return "Bearer " + token.toLatin1();
}

OpenPaiAccount::OpenPaiAccount(const TargetProfile &profile, Vault &vault,
                               const CurrentInteraction &interaction, Connection &connection)
    : TokenAccount(profile, vault, interaction)
    , m_connection(connection)
{
}

void OpenPaiAccount::greet(QObject *context, const Callback<Greeting> &done)
{
    m_connection.search(
        context, onSuccess(done, [done](const Connection::Server &server) {
            done(Greeting{
                tr("OpenPAI %1 at %2").arg(server.version, server.api.toString()).simplified(),
                server.usesSingleSignOn ? Method::Browser : Method::Password});
        }));
}

Error OpenPaiAccount::explainFailedLogin(const net::Response &response) const
{
    const ErrorReply errorReply = ErrorReply::of(response);
    if (errorReply.code == "NoApiError"_L1)
        return {signInFailedCode,
                tr("%1 takes no passwords. Sign in with the browser, or paste a token.")
                    .arg(profile().name)};
    if (errorReply.code == "NoUserError"_L1)
        return {signInFailedCode, tr("%1 has no user of that name.").arg(profile().name)};
    if (errorReply.code == "InvalidParametersError"_L1
        && errorReply.message.startsWith("child \"username\""_L1))
        return {signInFailedCode,
                tr("That is not a user name. Use the one of the cluster, not an e-mail address.")};
    // The server's own words may repeat the password.
    if (response.status == 400 && !errorReply.code.isEmpty())
        return {signInFailedCode, tr("The password is wrong.")};
    return explainFailure(profile().name, response);
}

void OpenPaiAccount::signInWithPassword(const QString &user, const QString &password,
                                        QObject *context, const Callback<> &done)
{
    const QJsonObject form{{u"username"_s, user.trimmed()}, {u"password"_s, password}};
    const auto keepToken = [=, this](const net::Response &response) {
        if (!response.isSuccess())
            return done(fail(explainFailedLogin(response)));
        const QJsonObject reply = objectOf(profile().name, response).value_or(QJsonObject());
        if (!reply["token"_L1].isString() || !reply["user"_L1].isString())
            return done(fail(unexpectedReply(profile().name)));
        keep({reply["token"_L1].toString(), reply["user"_L1].toString(), Method::Password}, context,
             done);
    };
    m_connection.send(
        {u"/authn/basic/login"_s, "POST", QJsonDocument(form).toJson(QJsonDocument::Compact)},
        context, onSuccess(done, keepToken));
}

void OpenPaiAccount::signInWithBrowser(const std::function<void(const QUrl &)> &open,
                                       QObject *context, const Callback<> &done)
{
    m_connection.locate(
        context, onSuccess(done, [=, this](const Connection::Server &server) {
            if (server.usesSingleSignOn)
                return awaitBrowser(server.api, open, context, done);
            done(fail(signInFailedCode,
                      tr("%1 has no single sign-on. Use your password, or paste a token.")
                          .arg(profile().name)));
        }));
}

void OpenPaiAccount::awaitBrowser(const QUrl &api, const std::function<void(const QUrl &)> &open,
                                  QObject *context, const Callback<> &done)
{
    auto *callback = new net::BrowserCallback(u"from"_s, context);
    const Result<QUrl> address = callback->listen();
    if (!address)
        return done(fail(address.error()));

    auto *deadline = new QTimer(callback);
    const auto stopWaiting = [=] {
        deadline->stop();
        callback->blockSignals(true);
        callback->deleteLater();
    };
    connect(callback, &net::BrowserCallback::returned, context, [=, this](const QUrlQuery &query) {
        stopWaiting();
        keep({query.queryItemValue(u"token"_s, QUrl::FullyDecoded),
              query.queryItemValue(u"user"_s, QUrl::FullyDecoded), Method::Browser},
             context, done);
    });
    connect(
        callback, &net::BrowserCallback::returnedWithoutNonce, context,
        [=, this](const QUrlQuery &query) {
            const ErrorReply refusal{{},
                                     query.queryItemValue(u"errorMessage"_s, QUrl::FullyDecoded)};
            if (refusal.message.isEmpty())
                return;
            stopWaiting();
            done(fail(signInFailedCode, tr("%1 refused: %2.").arg(profile().name, refusal.gist())));
        });
    connect(deadline, &QTimer::timeout, context, [=] {
        stopWaiting();
        done(fail(signInFailedCode,
                  tr("The browser has not come back. Try again, or paste a token.")));
    });
    deadline->start(longestSignOn);
    open(QUrl(api.toString(QUrl::FullyEncoded) + "/authn/oidc/login?redirect_uri="_L1
              + net::escaped(address->toString()) + "&from="_L1 + callback->nonce()));
}

void OpenPaiAccount::identify(const QString &token, QObject *context, const Callback<QString> &done)
{
    // Older servers have no tokens/check.
    const QString claimed = claimsOf(token).value("username"_L1).toString();
    const Call call{.path = claimed.isEmpty() ? u"/tokens/check"_s
                                              : "/users/"_L1 + net::escaped(claimed),
                    .authorization = authorizationFor(token)};
    m_connection.send(
        call, context, onSuccess(done, [=, this](const net::Response &response) {
            if (response.status == 401)
                return done(fail(signInCode, tr("%1 refuses that token. It may have expired, or be "
                                                "another cluster's.")
                                                 .arg(profile().name)));
            done(objectOf(profile().name, response).and_then([this](const QJsonObject &reply) {
                const QString user = reply["username"_L1].toString();
                return user.isEmpty() ? Result<QString>(fail(unexpectedReply(profile().name)))
                                      : user;
            }));
        }));
}

void OpenPaiAccount::revoke(const Credentials &credentials, QObject *context,
                            const Callback<> &done)
{
    const Call call{.path = credentials.method == Method::Password
                                ? u"/authn/basic/logout"_s
                                : "/tokens/"_L1 + net::escaped(credentials.token),
                    .method = "DELETE",
                    .authorization = authorizationFor(credentials.token)};
    m_connection.send(call, context, onSuccess(done, [done] { done({}); }));
}

} // namespace jobsmith::openpai
