#include "logs/SecretMasker.h"

#include "core/Text.h"
#include "logs/DecodedView.h"

#include <algorithm>

namespace jobsmith {
namespace {

// A line of a long secret may be no more than a bracket, and a word of it a common one.
constexpr qsizetype shortestMaskedLine = 4;
constexpr qsizetype shortestMaskedWord = 6;
constexpr qsizetype shortestWrapped = 8;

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

/// The characters of base64 depend on where in a group of three bytes the secret starts, and those
/// at its ends on its neighbours too.
void addEncodings(QByteArrayList &spellings, const QByteArray &secret)
{
    spellings << secret.toHex() << secret.toHex().toUpper() << QByteArray(secret).replace(' ', '+');
    for (const auto alphabet : {QByteArray::Base64Encoding, QByteArray::Base64UrlEncoding}) {
        spellings << secret.toBase64(alphabet);
        for (const qsizetype before : {0, 1, 2}) {
            spellings << QByteArray(QByteArray(before, 'x') + secret)
                             .toBase64(alphabet)
                             .first((before + secret.size()) * 8 / 6)
                             .sliced((before * 8 + 5) / 6);
        }
    }
}

/// The size of the longest end of `text` that `secret` starts with, short of all of it.
qsizetype startedSize(std::string_view text, std::string_view secret)
{
    text.remove_prefix(text.size() - std::min(text.size(), secret.size() - 1));
    for (size_t at = 0; (at = text.find(secret.front(), at)) != nowhere; ++at) {
        if (secret.starts_with(text.substr(at)))
            return qsizetype(text.size() - at);
    }
    return 0;
}

struct Findings
{
    QList<TextRange> matches;
    qsizetype undecided; ///< From here on, more output may complete a match.
};

void search(std::string_view output, DecodedView::Escapes escapes, const QByteArrayList &secrets,
            Findings &found)
{
    const DecodedView view(output, escapes);
    const QByteArray &text = view.text();
    const bool joinsLines = escapes == DecodedView::Escapes::LineBreaks;
    for (const QByteArray &secret : secrets) {
        if (joinsLines && secret.size() < shortestWrapped)
            continue;
        for (qsizetype at = 0; (at = text.indexOf(secret, at)) >= 0; ++at)
            found.matches.append(view.sourceOf({at, at + secret.size()}));
        // Any line may end in the first letters of a secret, and must not wait for the next.
        const qsizetype started = startedSize(viewOf(text), viewOf(secret));
        if (!joinsLines || started >= shortestMaskedWord)
            found.undecided = std::min(found.undecided,
                                       view.sourceOf({text.size() - started, text.size()}).begin);
    }
}

} // namespace

SecretMasker::SecretMasker(const QByteArrayList &secrets, QByteArray mask)
    : m_mask(std::move(mask))
{
    for (const QByteArray &secret : secrets) {
        m_secrets.append(secret);
        if (secret.size() >= shortestMaskedWord)
            addEncodings(m_secrets, secret);
        // A shell takes an unquoted secret apart, and then quotes the pieces in its errors.
        // Programs also drop or replace all but plain ASCII.
        addPieces(m_secrets, secret, "\n", shortestMaskedLine);
        addPieces(m_secrets, secret, " \t$;&|<>()`'\"\\", shortestMaskedWord);
    }
    m_secrets.removeAll(QByteArray());
    std::ranges::sort(m_secrets);
    m_secrets.erase(std::unique(m_secrets.begin(), m_secrets.end()), m_secrets.end());
}

QByteArray SecretMasker::feed(const QByteArray &chunk)
{
    if (m_secrets.isEmpty())
        return chunk;
    m_held += chunk;
    return release(false);
}

QByteArray SecretMasker::finish()
{
    return release(true);
}

QByteArray SecretMasker::release(bool isAtEnd)
{
    using enum DecodedView::Escapes;
    Findings found{{}, m_held.size()};
    for (const DecodedView::Escapes escapes : {None, Percent, Backslash, Entity, LineBreaks}) {
        if (DecodedView::applies(viewOf(m_held), escapes))
            search(viewOf(m_held), escapes, m_secrets, found);
    }
    const qsizetype size = isAtEnd ? m_held.size() : found.undecided;
    QList<TextRange> &matches = found.matches;
    matches.removeIf([size](TextRange match) { return match.begin >= size; });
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
