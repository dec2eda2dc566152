#pragma once

#include <QByteArrayList>

namespace jobsmith {

/// Masks secret values in a stream, wherever its chunks happen to be cut. It also finds them in
/// base64 and hex, behind the escapes of addresses, JSON and HTML, and between colour codes.
class SecretMasker
{
public:
    SecretMasker(const QByteArrayList &secrets, QByteArray mask);

    /// What is safe to pass on. Bytes that may be the start of a secret are held back.
    QByteArray feed(const QByteArray &chunk);
    /// The bytes that were held back, at the end of the stream.
    QByteArray finish();
    bool isHolding() const { return !m_held.isEmpty(); }

private:
    QByteArray release(bool isAtEnd);

    QByteArrayList m_secrets;
    QByteArray m_mask;
    QByteArray m_held;
    qsizetype m_alreadyMasked = 0; ///< The held bytes that belong to a mask already passed on.
};

} // namespace jobsmith
