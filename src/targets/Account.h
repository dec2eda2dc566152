#pragma once

#include "settings/Profiles.h"
#include "settings/Vault.h"

#include <QDeadlineTimer>

namespace jobsmith {

class Account;

/// Whether the user is waiting for a request, or it is one of many in the background.
enum class Initiative { User, Background };

/// Lets the user sign in, if this is a time to ask, and says whether they did.
using SignInPrompt = std::function<void(Account &, Initiative, QObject *context,
                                        const std::function<void(bool isSignedIn)> &)>;

constexpr auto signInCode = "sign-in"_L1;
constexpr auto signInFailedCode = "sign-in-failed"_L1;

/// Who the user is on one cluster. It finds, keeps and forgets the token; a subclass gets one.
class Account : public QObject
{
    Q_OBJECT

public:
    enum class Method { Token, Password, Browser };

    /// What a cluster says of itself to anyone.
    struct Greeting
    {
        QString server;
        Method method = Method::Token; ///< A token works too, whatever this is.
    };

    struct Credentials
    {
        QString token;
        QString user;
        Method method = Method::Token;
    };

    /// `vault` and `prompt` must outlive it.
    Account(TargetProfile profile, Vault &vault, const SignInPrompt &prompt);

    const TargetProfile &profile() const { return m_profile; }
    /// What to tell the user before a password or token is sent; empty if that is safe.
    QString transportWarning() const;
    /// False until credentials() has found a token, and again once the cluster has refused it.
    bool isSignedIn() const { return !m_current.token.isEmpty(); }
    /// Whoever was signed in last.
    const QString &user() const { return m_current.user; }
    Method lastMethod() const { return m_current.method; }
    bool hasExpired() const { return !isSignedIn() && !m_rejectedToken.isEmpty(); }
    Vault::Place tokenPlace() const { return m_place; }
    Vault &vault() const { return m_vault; }

    /// Finds the API, and sends no credentials.
    virtual void greet(QObject *context, const Callback<Greeting> &done) = 0;

    virtual void signInWithPassword(const QString &user, const QString &password, QObject *context,
                                    const Callback<> &done) = 0;
    /// Waits for as long as `context` lives. `open` is to show an address in the user's browser.
    virtual void signInWithBrowser(const std::function<void(const QUrl &)> &open, QObject *context,
                                   const Callback<> &done) = 0;
    void signInWithToken(const QString &pasted, QObject *context, const Callback<> &done);
    /// Forgets the token, and revokes it unless it was pasted and so may be in use elsewhere.
    void signOut(QObject *context, const Callback<> &done);
    void forgetToken(QObject *context, const Callback<> &done);

    /// For a token that is in memory because there is no keychain.
    [[nodiscard]] Result<> keepTokenInFile();
    /// Uses this token instead of the stored one, and stores nothing.
    void useToken(const QString &token);

    /// Asks the user to sign in if there is no token that works. Fails with `signInCode`.
    void credentials(Initiative initiative, QObject *context, const Callback<Credentials> &done);
    /// The cluster has refused `token`.
    void reject(const QString &token);

signals:
    void changed();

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

    TargetProfile m_profile;
    Vault &m_vault;
    const SignInPrompt &m_prompt;
    Credentials m_current;
    Vault::Place m_place = Vault::Place::Nowhere;
    QString m_givenToken;
    QString m_rejectedToken;
    QDeadlineTimer m_rejection; ///< A cluster in trouble refuses good tokens too, so this expires.
};

} // namespace jobsmith
