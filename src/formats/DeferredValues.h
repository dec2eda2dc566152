#pragma once

#include <QString>

#include <functional>

namespace jobsmith {

// A task that is described for another cluster has deferred values in its texts, where that cluster
// fills in an address, an index or a secret. They are marked by code points that are no characters.

/// `expansion` is what a shell takes between double quotes, such as `$INDEX` or `$((INDEX + 1))`.
QString deferredExpansion(const QString &expansion);
QString deferredSecret(const QString &key);
bool hasDeferredValues(const QString &text);

using SecretSpelling = std::function<QString(const QString &key)>;

/// `text` as one word of a shell. `expansionOf` gives what stands for a secret between the quotes.
QString resolvedWord(const QString &text, const SecretSpelling &expansionOf);
/// For a script, where a secret becomes part of the code.
QString resolvedScript(const QString &script, const SecretSpelling &textOf);

/// For a parameter that stays one. Its value needs no quotes, so this survives any quoting.
QString deferredParameter(const QString &name);
QString withParameters(const QString &text,
                       const std::function<QString(const QString &name)> &tagOf);

} // namespace jobsmith
