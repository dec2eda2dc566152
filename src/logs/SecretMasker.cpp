#include "logs/SecretMasker.h"

#include "core/Text.h"

#include <algorithm>

namespace jobsmith {
namespace {

// A line of a long secret may be no more than a bracket, and a word of it a common one.
constexpr qsizetype shortestMaskedLine = 4;
constexpr qsizetype shortestMaskedWord = 6;

void addPieces(QByteArrayList &pieces, QByteArray secret, std::string_view separators,
               qsizetype shortest)
{
    std::ranges::replace_if(
        secret,
        [separators](char c) {
            return isOneOf(c, separators) || static_cast<unsigned char>(c) >= 0x80;
        },
        '\n');
    for (const QByteArray &piece : secret.split('\n')) {
        if (piece.trimmed().size() >= shortest)
            pieces.append(piece.trimmed());
    }
}

} // namespace

SecretMasker::SecretMasker(const QByteArrayList &secrets, QByteArray mask)
    : m_mask(std::move(mask))
{
    for (const QByteArray &secret : secrets) {
        m_secrets.append(secret);
        // A shell takes an unquoted secret apart, and then quotes the pieces in its errors.
        // Programs also print it with all but plain ASCII escaped.
        addPieces(m_secrets, secret, "\n", shortestMaskedLine);
        addPieces(m_secrets, secret, " \t$;&|<>()`'\"\\", shortestMaskedWord);
    }
    m_secrets.removeAll(QByteArray());
    std::ranges::sort(m_secrets);
    m_secrets.erase(std::unique(m_secrets.begin(), m_secrets.end()), m_secrets.end());
}

QByteArray SecretMasker::feed(const QByteArray &chunk)
{
    m_held += chunk;
    return release(m_held.size() - undecidedSize());
}

QByteArray SecretMasker::finish()
{
    return release(m_held.size());
}

qsizetype SecretMasker::undecidedSize() const
{
    qsizetype longest = 0;
    for (const QByteArray &secret : m_secrets) {
        for (qsizetype size = std::min(secret.size() - 1, m_held.size()); size > longest; --size) {
            if (viewOf(m_held).ends_with(viewOf(secret).substr(0, size)))
                longest = size;
        }
    }
    return longest;
}

QByteArray SecretMasker::release(qsizetype size)
{
    QList<TextRange> matches;
    for (const QByteArray &secret : std::as_const(m_secrets)) {
        for (qsizetype at = m_held.indexOf(secret); at >= 0 && at < size;
             at = m_held.indexOf(secret, at + 1))
            matches.append({at, at + secret.size()});
    }
    std::ranges::sort(matches, {}, &TextRange::begin);

    QByteArray result;
    qsizetype done = m_alreadyMasked;
    for (const TextRange &match : std::as_const(matches)) {
        if (match.begin >= done)
            result += m_held.sliced(done, match.begin - done) + m_mask;
        done = std::max(done, match.end);
    }
    if (done < size)
        result += m_held.sliced(done, size - done);
    m_alreadyMasked = std::max<qsizetype>(done - size, 0);
    m_held.remove(0, size);
    return result;
}

} // namespace jobsmith
