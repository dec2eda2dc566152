#pragma once

#include "targets/TokenAccount.h"
#include "targets/openpai/Connection.h"

namespace jobsmith::openpai {

/// The value of the Authorization header for a token.
QByteArray authorizationFor(const QString &token);

/// OpenPAI's three ways to sign in.
class OpenPaiAccount final : public TokenAccount
{
    Q_OBJECT

public:
    OpenPaiAccount(const TargetProfile &profile, Vault &vault,
                   const CurrentInteraction &interaction, Connection &connection);

    void greet(QObject *context, const Callback<Greeting> &done) override;
    void signInWithPassword(const QString &user, const QString &password, QObject *context,
                            const Callback<> &done) override;
    void signInWithBrowser(const std::function<void(const QUrl &)> &open, QObject *context,
                           const Callback<> &done) override;

private:
    void identify(const QString &token, QObject *context, const Callback<QString> &done) override;
    void revoke(const Credentials &credentials, QObject *context, const Callback<> &done) override;

    Error explainFailedLogin(const net::Response &response) const;
    void awaitBrowser(const QUrl &api, const std::function<void(const QUrl &)> &open,
                      QObject *context, const Callback<> &done);

    Connection &m_connection;
};

} // namespace jobsmith::openpai
