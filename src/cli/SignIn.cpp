#include "cli/SignIn.h"

#include "cli/Terminal.h"
#include "core/Tr.h"

#include <QProcess>

namespace jobsmith::cli {
namespace {

void openBrowser(const QUrl &url)
{
    const QString address = url.toString(QUrl::FullyEncoded);
    Session::tell(Tr::tr("Sign in with a browser on this computer, at: %1").arg(address));
    QProcess opener;
    opener.setProgram(u"xdg-open"_s);
    opener.setArguments({address});
    opener.setStandardInputFile(QProcess::nullDevice());
    opener.setStandardOutputFile(QProcess::nullDevice());
    opener.setStandardErrorFile(QProcess::nullDevice());
    opener.startDetached();
}

void askForCredentials(Session &session, TokenAccount &account, TokenAccount::Method usual,
                       const Callback<> &done)
{
    if (session.has(u"--token"_s)
        || (account.hasExpired() && account.lastMethod() == TokenAccount::Method::Token))
        return account.signInWithToken(askSecretly(Tr::tr("Token:")), &session, done);
    if (session.has(u"--browser"_s))
        return account.signInWithBrowser(openBrowser, &session, done);
    QString user = session.value(u"--user"_s);
    if (user.isEmpty()) {
        if (!givenToken().isEmpty())
            return account.signInWithToken(givenToken(), &session, done);
        if (usual == TokenAccount::Method::Token)
            return account.signInWithToken(askSecretly(Tr::tr("Token:")), &session, done);
        if (usual == TokenAccount::Method::Browser)
            return account.signInWithBrowser(openBrowser, &session, done);
        if (!isInteractive())
            return done(misuse(Tr::tr("Without a terminal, give --user NAME or --token, and the "
                                      "password or token on stdin.")));
        user = account.hasExpired() ? account.user()
                                    : ask(Tr::tr("User name on %1:").arg(account.profile().name));
    }
    account.signInWithPassword(user, askSecretly(Tr::tr("Password of %1:").arg(user)), &session,
                               done);
}

Result<> offerFile(const Session &session, TokenAccount &account)
{
    if (account.tokenPlace() != Vault::Place::Memory)
        return {};
    Session::tell(Tr::tr("There is no keychain here, or it is locked."));
    const QString question =
        Tr::tr("Keep the token in %1, which only you can read?").arg(account.vault().filePath());
    return session.hasConsent(question) ? account.keepTokenInFile() : Result<>();
}

} // namespace

void signIn(Session &session, TokenAccount &account, const Callback<> &done)
{
    if (!account.transportWarning().isEmpty() && !session.hasConsent(Tr::tr("Sign in anyway?")))
        return done(fail(
            "no-consent"_L1,
            Tr::tr("Nothing was sent. Use an https address, or add --yes to sign in anyway.")));
    account.greet(&session, onSuccess(done, [&session, &account,
                                             done](const TokenAccount::Greeting &greeting) {
        askForCredentials(
            session, account, greeting.method,
            onSuccess(done, [&session, &account, done] { done(offerFile(session, account)); }));
    }));
}

} // namespace jobsmith::cli
