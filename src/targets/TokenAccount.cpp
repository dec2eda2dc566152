#include "targets/TokenAccount.h"

#include "core/Steps.h"
#include "net/Address.h"

#include <QJsonDocument>
#include <QRegularExpression>

using namespace std::chrono_literals;

namespace jobsmith {
namespace {

constexpr std::array methodNames{"token"_L1, "password"_L1, "browser"_L1};

QString toStored(const TokenAccount::Credentials &credentials)
{
    const QJsonObject json{{u"version"_s, 1},
                           {u"token"_s, credentials.token},
                           {u"user"_s, credentials.user},
                           {u"method"_s, methodNames.at(size_t(credentials.method))}};
    return QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact));
}

TokenAccount::Credentials fromStored(const QString &stored)
{
    const QJsonDocument json = QJsonDocument::fromJson(stored.toUtf8());
    const auto *method = std::ranges::find(methodNames, json["method"_L1].toString());
    return {json["token"_L1].toString(), json["user"_L1].toString(),
            TokenAccount::Method(method == methodNames.end() ? 0 : method - methodNames.begin())};
}

/// Without what copying brings along: a scheme, quotes, and the breaks of a wrapped line.
QString withoutWrapping(QString pasted)
{
    static const QRegularExpression wrapping(uR"(^[\s"']*(Authorization:\s*)?Bearer\s|[\s"'])"_s,
                                             QRegularExpression::CaseInsensitiveOption
                                                 | QRegularExpression::UseUnicodePropertiesOption);
    return pasted.remove(wrapping);
}

/// Anything else could break out of its header.
Result<> checkToken(const QString &token)
{
    static const QRegularExpression printable(uR"(\A[!-~]{1,16384}\z)"_s);
    if (token.contains(printable))
        return {};
    return fail(signInFailedCode,
                TokenAccount::tr(
                    "That is not a token. Copy one from your profile in the cluster's portal."));
}

} // namespace

TokenAccount::TokenAccount(TargetProfile profile, Vault &vault,
                           const CurrentInteraction &interaction)
    : Account(std::move(profile))
    , m_vault(vault)
    , m_interaction(interaction)
{
}

QString TokenAccount::describe() const
{
    const QString who = tr("Signed in as %1.").arg(user());
    if (m_place == Vault::Place::Memory)
        return tr("%1 There is no keychain, so this lasts until Jobsmith closes.").arg(who);
    return tr("%1 The token is in %2.")
        .arg(who, m_place == Vault::Place::File ? m_vault.filePath() : tr("the keychain"));
}

QString TokenAccount::transportWarning() const
{
    if (!net::isUnencrypted(profile().address))
        return {};
    return tr("%1 is plain http: others on the network can read your password and token.")
        .arg(net::originOf(profile().address));
}

void TokenAccount::signIn(Initiative initiative, QObject *context, const Callback<> &done)
{
    credentials(initiative, context, onSuccess(done, [done] { done({}); }));
}

/// With the origin in it, no change of the address can lead a token to another server.
QString TokenAccount::vaultKey() const
{
    return u"token %1 %2"_s.arg(net::originOf(profile().address), profile().key);
}

void TokenAccount::setCurrent(const Credentials &credentials, Vault::Place place)
{
    m_current = credentials;
    m_place = place;
    emit changed();
}

/// Who was signed in, and how, is the default of the next sign-in.
void TokenAccount::dropCurrentToken()
{
    setCurrent({{}, user(), lastMethod()}, Vault::Place::Nowhere);
}

void TokenAccount::keep(const Credentials &credentials, QObject *context, const Callback<> &done)
{
    if (const Result<> checked = checkToken(credentials.token); !checked)
        return done(checked);
    m_vault.write(vaultKey(), toStored(credentials), context, [=, this](Vault::Place place) {
        m_rejectedToken.clear();
        setCurrent(credentials, place);
        done({});
    });
}

void TokenAccount::signInWithToken(const QString &pasted, QObject *context, const Callback<> &done)
{
    const QString token = withoutWrapping(pasted);
    if (const Result<> checked = checkToken(token); !checked)
        return done(checked);
    identify(token, context, onSuccess(done, [=, this](const QString &user) {
                 keep({token, user}, context, done);
             }));
}

void TokenAccount::signOut(QObject *context, const Callback<> &done)
{
    load(context, [=, this](const Credentials &stored) {
        forgetToken(context, onSuccess(done, [=, this] {
                        if (stored.token.isEmpty() || stored.method == Method::Token)
                            return done({});
                        // A failure to revoke is ignored, so that the user can sign out of a
                        // cluster that is gone.
                        revoke(stored, context, [done](const Result<> &) { done({}); });
                    }));
    });
}

void TokenAccount::forgetToken(QObject *context, const Callback<> &done)
{
    m_vault.remove(vaultKey(), context, done);
    dropCurrentToken();
}

Result<> TokenAccount::keepTokenInFile()
{
    if (m_place != Vault::Place::Memory)
        return {};
    return m_vault.moveToFile(vaultKey()).map([this] {
        setCurrent(m_current, Vault::Place::File);
    });
}

void TokenAccount::useToken(const QString &token)
{
    m_givenToken = withoutWrapping(token);
}

void TokenAccount::load(QObject *context, const std::function<void(const Credentials &)> &done)
{
    m_vault.read(vaultKey(), context, [this, done](const Vault::Entry &entry) {
        const Credentials stored = fromStored(entry.value);
        if (!stored.token.isEmpty() && !isRejected(stored.token))
            setCurrent(stored, entry.place);
        done(stored);
    });
}

bool TokenAccount::isRejected(const QString &token) const
{
    return token == m_rejectedToken && !m_rejection.hasExpired();
}

void TokenAccount::reject(const QString &token)
{
    m_rejectedToken = token;
    m_rejection.setRemainingTime(60s);
    if (m_current.token == token)
        dropCurrentToken();
}

void TokenAccount::identifyGivenToken(QObject *context, const Callback<Credentials> &done)
{
    const Error refused{
        signInCode,
        tr("%1 refuses the token in JOBSMITH_TOKEN. It may have expired.").arg(profile().name)};
    if (isRejected(m_givenToken) || !checkToken(m_givenToken))
        return done(fail(refused));
    identify(m_givenToken, context, [=, this](const Result<QString> &user) {
        if (!user)
            return done(fail(user.error().code == signInCode ? refused : user.error()));
        setCurrent({m_givenToken, *user}, Vault::Place::Nowhere);
        done(Credentials(m_current));
    });
}

void TokenAccount::credentials(Initiative initiative, QObject *context,
                               const Callback<Credentials> &done)
{
    if (isSignedIn())
        return done(Credentials(m_current));
    if (!m_givenToken.isEmpty())
        return identifyGivenToken(context, done);
    // Read again each time, since another Jobsmith may have signed in meanwhile.
    load(context, [=, this](const Credentials &stored) {
        const auto finish = [=, this](bool hasToken) {
            if (hasToken)
                return done(Credentials(m_current));
            done(fail(signInCode, stored.token.isEmpty()
                                      ? tr("You are not signed in to %1.").arg(profile().name)
                                      : tr("Your sign-in to %1 has expired.").arg(profile().name)));
        };
        if (!isSignedIn())
            m_interaction->askForCredentials(*this, initiative, context, finish);
        else
            finish(isSignedIn());
    });
}

} // namespace jobsmith
