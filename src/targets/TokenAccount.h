#pragma once

#include "settings/Vault.h"
#include "targets/Account.h"

#include <QDeadlineTimer>

namespace jobsmith {

/// An account that Jobsmith signs in to. It finds, keeps and forgets the token; a subclass gets
/// one.
class TokenAccount : public Account
{
    Q_OBJECT

public:
    struct Credentials
    {
        QString token;
        QString user;
        Method method = Method::Token;
    };

    /// `vault` and `prompt` must outlive it.
    TokenAccount(TargetProfile profile, Vault &vault, const CurrentInteraction &interaction);

    QString transportWarning() const override;
    QString describe() const override;
    TokenAccount *credentialLogin() override { return this; }
    /// False until credentials() has found a token, and again once the cluster has refused it.
    bool isSignedIn() const override { return !m_current.token.isEmpty(); }
    QString user() const override { return m_current.user; }
    Method lastMethod() const { return m_current.method; }
    bool hasExpired() const { return !isSignedIn() && !m_rejectedToken.isEmpty(); }
    Vault::Place tokenPlace() const { return m_place; }
    Vault &vault() const { return m_vault; }

    void signIn(Initiative initiative, QObject *context, const Callback<> &done) override;

    virtual void signInWithPassword(const QString &user, const QString &password, QObject *context,
                                    const Callback<> &done) = 0;
    /// Waits for as long as `context` lives. `open` is to show an address in the user's browser.
    virtual void signInWithBrowser(const std::function<void(const QUrl &)> &open, QObject *context,
                                   const Callback<> &done) = 0;
    void signInWithToken(const QString &pasted, QObject *context, const Callback<> &done);
    /// Forgets the token, and revokes it unless it was pasted and so may be in use elsewhere.
    void signOut(QObject *context, const Callback<> &done) override;
    void forgetToken(QObject *context, const Callback<> &done) override;

    /// For a token that is in memory because there is no keychain.
    [[nodiscard]] Result<> keepTokenInFile();
    void useToken(const QString &token) override;

    /// Asks the user to sign in if there is no token that works. Fails with `signInCode`.
    void credentials(Initiative initiative, QObject *context, const Callback<Credentials> &done);
    /// The cluster has refused `token`.
    void reject(const QString &token);

protected:
    /// Yields whose token it is, or fails with `signInCode` if the cluster refuses it.
    virtual void identify(const QString &token, QObject *context,
                          const Callback<QString> &done) = 0;
    virtual void revoke(const Credentials &credentials, QObject *context,
                        const Callback<> &done) = 0;

    void keep(const Credentials &credentials, QObject *context, const Callback<> &done);

private:
    QString vaultKey() const;
    void load(QObject *context, const std::function<void(const Credentials &)> &done);
    void setCurrent(const Credentials &credentials, Vault::Place place);
    void dropCurrentToken();
    void identifyGivenToken(QObject *context, const Callback<Credentials> &done);
    bool isRejected(const QString &token) const;

    Vault &m_vault;
    const CurrentInteraction &m_interaction;
    Credentials m_current;
    Vault::Place m_place = Vault::Place::Nowhere;
    QString m_givenToken;
    QString m_rejectedToken;
    QDeadlineTimer m_rejection; ///< A cluster in trouble refuses good tokens too, so this expires.
};

} // namespace jobsmith
