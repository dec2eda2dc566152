#pragma once

#include <QString>

#include <functional>

namespace jobsmith {

// A task that is described for another cluster has holes in its texts, where that cluster fills in
// an address, an index or a secret. They are marked by code points that are no characters.

/// `expansion` is what a shell takes between double quotes, such as `$INDEX` or `$((INDEX + 1))`.
QString shellHole(const QString &expansion);
QString secretHole(const QString &key);
bool hasHoles(const QString &text);

using SecretSpelling = std::function<QString(const QString &key)>;

/// `text` as one word of a shell. `expansionOf` gives what stands for a secret between the quotes.
QString wordWithHoles(const QString &text, const SecretSpelling &expansionOf);
/// For a script, where a secret becomes part of the code.
QString scriptWithHoles(const QString &script, const SecretSpelling &textOf);

/// For a parameter that stays one. Its value needs no quotes, so this survives any quoting.
QString parameterHole(const QString &name);
QString withParameters(const QString &text,
                       const std::function<QString(const QString &name)> &tagOf);

} // namespace jobsmith
