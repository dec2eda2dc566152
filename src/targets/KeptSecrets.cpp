#include "targets/KeptSecrets.h"

#include "core/Splice.h"
#include "core/Steps.h"
#include "core/Tr.h"

#include <QRegularExpression>
#include <QUuid>

namespace jobsmith {
namespace {

/// Apart from the keys of tokens, which a file must not be able to name.
QString secretVaultKey(const QString &entry)
{
    return "secret/"_L1 + entry;
}

} // namespace

QString newKeychainEntry(const QString &secretKey)
{
    static const QRegularExpression forbidden(uR"([^\w.-])"_s);
    return secretKey.left(40).remove(forbidden) + u'-'
           + QUuid::createUuid().toString(QUuid::Id128).right(10);
}

void keepSecret(Vault &vault, const QString &entry, const QString &value, QObject *context,
                const Callback<> &done)
{
    vault.write(secretVaultKey(entry), value, context, [done](Vault::Place place) {
        done(place == Vault::Place::Keychain
                 ? Result<>()
                 : fail("no-keychain"_L1,
                        Tr::tr("No keychain has taken the secret. Start or unlock one, "
                               "such as GNOME Keyring or KWallet.")));
    });
}

void readKeptSecret(Vault &vault, const QString &entry, QObject *context,
                    const Callback<QString> &done)
{
    vault.read(secretVaultKey(entry), context, [=](const Vault::Entry &found) {
        if (found.place == Vault::Place::Keychain)
            return done(found.value);
        done(fail("secret-not-kept"_L1,
                  Tr::tr("Your keychain is locked, or has no secret %1. Enter it in the Secrets "
                         "panel, or with: jobsmith-cli secret set %1")
                      .arg(entry)));
    });
}

void forgetKeptSecret(Vault &vault, const QString &entry, QObject *context, const Callback<> &done)
{
    vault.remove(secretVaultKey(entry), context, done);
}

void withKeptSecrets(Vault &vault, const JobFile &file, QObject *context,
                     const Callback<JobFile> &done)
{
    QMap<qsizetype, Secret> inOrder; // Through aliases, several may have one place.
    for (const Secret &secret : file.keptSecrets())
        inOrder.insert(secret.range.begin, secret);
    if (inOrder.isEmpty())
        return done(file);

    const auto splices = std::make_shared<Splices>();
    QList<Step> steps;
    for (const Secret &secret : std::as_const(inOrder)) {
        steps.append([=, &vault](const Callback<> &next) {
            readKeptSecret(
                vault, keychainEntryOf(QString::fromUtf8(secret.value)), context,
                [=](const Result<QString> &value) {
                    if (!value)
                        return next(fail(value.error().code, value.error().message, secret.range));
                    splices->append({secret.range, file.format().syntax().quoted(*value)});
                    next({});
                });
        });
    }
    inSequence(steps, onSuccess(done, [=] {
                   done(JobFile::read(spliced(file.text(), *splices), &file.format()));
               }));
}

} // namespace jobsmith
