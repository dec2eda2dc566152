#include "targets/valohai/ValohaiAccount.h"

#include "core/Steps.h"
#include "net/Address.h"
#include "targets/valohai/Api.h"

namespace jobsmith::valohai {

ValohaiAccount::ValohaiAccount(const TargetProfile &profile, Vault &vault,
                               const CurrentInteraction &interaction)
    : TokenAccount(profile, vault, interaction)
    , m_http({profile.authorities})
{
}

QUrl ValohaiAccount::addressOf(const QString &path) const
{
    return profile().address.resolved(QUrl(u"/api/v0/"_s)).resolved(QUrl(path));
}

net::Request ValohaiAccount::signedRequest(net::Request request, const QString &token) const
{
    request.headers.insert("Accept", "application/json");
    if (!token.isEmpty() && net::originOf(request.url) == net::originOf(profile().address))
        request.headers.insert("Authorization", "Token " + token.toLatin1());
    return request;
}

void ValohaiAccount::greet(QObject *context, const Callback<Greeting> &done)
{
    m_http.send(
        signedRequest({addressOf(u"users/me/"_s)}, {}), context,
        onSuccess(done, [this, done](const net::Response &response) {
            const QString origin = net::originOf(profile().address);
            if (response.status != 401 && response.status != 403 && !response.isSuccess())
                return done(
                    fail("no-api"_L1, tr("%1 has no Valohai API. Check the address.").arg(origin)));
            done(Greeting{tr("Valohai at %1").arg(origin), Method::Token});
        }));
}

tl::unexpected<Error> ValohaiAccount::needsToken() const
{
    return fail(signInFailedCode, tr("Sign in with a token. You can make one at %1.")
                                      .arg(addressOf(u"/auth/tokens/"_s).toString()));
}

void ValohaiAccount::signInWithPassword(const QString & /*user*/, const QString & /*password*/,
                                        QObject * /*context*/, const Callback<> &done)
{
    done(needsToken());
}

void ValohaiAccount::signInWithBrowser(const std::function<void(const QUrl &)> & /*open*/,
                                       QObject * /*context*/, const Callback<> &done)
{
    done(needsToken());
}

void ValohaiAccount::identify(const QString &token, QObject *context, const Callback<QString> &done)
{
    m_http.send(signedRequest({addressOf(u"users/me/"_s)}, token), context,
                onSuccess(done, [=, this](const net::Response &response) {
                    if (response.status == 401 || response.status == 403)
                        return done(
                            fail(signInCode, tr("%1 refuses that token.").arg(profile().name)));
                    done(jsonOf(profile().name, response, token).map([](const QJsonObject &me) {
                        return me["username"_L1].toString();
                    }));
                }));
}

void ValohaiAccount::revoke(const Credentials & /*credentials*/, QObject * /*context*/,
                            const Callback<> &done)
{
    done({}); // It was pasted, and may be in use elsewhere.
}

} // namespace jobsmith::valohai
