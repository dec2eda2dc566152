#pragma once

#include "formats/JobFile.h"

#include <QMap>

namespace jobsmith {

/// A place in a redacted text where a secret stood.
struct Blank
{
    TextRange range;
    QString secret;      ///< Its name.
    bool isCopy = false; ///< It stood within other text, say in a command or a comment.
};

/// A job text that is safe to store.
struct Redaction
{
    QByteArray text;
    QList<Blank> blanks;
};

/// Masks the secrets of `file` and copies of their values. `earlier` are the secrets of earlier
/// versions of the text, whose values are looked for too.
Redaction redact(const JobFile &file, const QList<Secret> &earlier = {});

/// The places of all that redact() would mask.
QList<TextRange> secretRanges(const JobFile &file, const QList<Secret> &earlier = {});
/// For the screen: the text with an asterisk for each byte of a secret, so that offsets hold.
QByteArray withSecretsHidden(const JobFile &file, const QList<Secret> &earlier = {});

/// Fills blanks with the secrets of the same names in `source`. The rest stay masked.
QByteArray refill(const Redaction &redaction, const JobFile &source);

bool holdsMask(const QString &text);
/// The masks in a text that was stored without its blanks. A copy is named after its line.
Redaction findBlanks(const JobFile &file);

/// Fills blanks with values that the user has entered, by name. The rest stay masked.
QByteArray refill(const Redaction &redaction, const QMap<QString, QString> &values);

} // namespace jobsmith
