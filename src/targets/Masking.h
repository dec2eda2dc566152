#pragma once

#include "formats/Format.h"
#include "logs/SecretMasker.h"

namespace jobsmith {

/// A whole text, with the mask in place of each spelling of a secret.
inline QByteArray withSecretsMasked(const QByteArray &text, const QByteArrayList &spellings)
{
    SecretMasker masker(spellings, toBytes(secretMask));
    const QByteArray start = masker.feed(text);
    return start + masker.finish();
}

} // namespace jobsmith
