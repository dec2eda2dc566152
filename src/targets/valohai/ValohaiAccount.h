#pragma once

#include "net/Http.h"
#include "targets/TokenAccount.h"

namespace jobsmith::valohai {

/// A user of Valohai, who signs in with a token from its web site.
class ValohaiAccount : public TokenAccount
{
    Q_OBJECT

public:
    ValohaiAccount(const TargetProfile &profile, Vault &vault,
                   const CurrentInteraction &interaction);

    net::HttpClient &http() { return m_http; }
    /// `path` starts below /api/v0/, or is an address that the server has given.
    QUrl addressOf(const QString &path) const;
    /// With the token, if the request goes to the target's own origin.
    net::Request signedRequest(net::Request request, const QString &token) const;

    void greet(QObject *context, const Callback<Greeting> &done) override;
    void signInWithPassword(const QString &user, const QString &password, QObject *context,
                            const Callback<> &done) override;
    void signInWithBrowser(const std::function<void(const QUrl &)> &open, QObject *context,
                           const Callback<> &done) override;

protected:
    void identify(const QString &token, QObject *context, const Callback<QString> &done) override;
    void revoke(const Credentials &credentials, QObject *context, const Callback<> &done) override;

private:
    tl::unexpected<Error> needsToken() const;

    net::HttpClient m_http;
};

} // namespace jobsmith::valohai
