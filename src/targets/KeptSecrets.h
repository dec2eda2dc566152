#pragma once

// Secrets that a file only names, as in `token: keychain:token-1f0c5a`, and the keychain holds.

#include "formats/JobFile.h"
#include "settings/Vault.h"

namespace jobsmith {

/// A name for an entry. It cannot be guessed, so a stranger's file cannot ask for the secret.
QString newKeychainEntry(const QString &secretKey);

/// Fails unless the value is in the keychain afterwards: memory would lose it.
void keepSecret(Vault &vault, const QString &entry, const QString &value, QObject *context,
                const Callback<> &done);
void readKeptSecret(Vault &vault, const QString &entry, QObject *context,
                    const Callback<QString> &done);
void forgetKeptSecret(Vault &vault, const QString &entry, QObject *context, const Callback<> &done);

/// Yields `file` with the values in place of the names.
void withKeptSecrets(Vault &vault, const JobFile &file, QObject *context,
                     const Callback<JobFile> &done);

} // namespace jobsmith
