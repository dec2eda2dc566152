#include "formats/Redaction.h"

#include "core/Splice.h"
#include "core/Tr.h"
#include "formats/UndeclaredSecrets.h"
#include "yaml/Source.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>
#include <ranges>
#include <unordered_map>

namespace jobsmith {
namespace {

// Shorter values occur in any text by chance, and masking them there would ruin it.
constexpr size_t shortestCopy = 4;
constexpr size_t shortestCopyInsideAWord = 8;

bool isWholeWord(std::string_view text, size_t begin, size_t end)
{
    return (begin == 0 || !isWordCharacter(text[begin - 1]))
           && (end == text.size() || !isWordCharacter(text[end]));
}

/// A secret such as a user's name may also be a role's, and the text needs its keys.
bool isKey(std::string_view text, size_t begin, size_t end)
{
    return text.substr(end).starts_with(':') && (end + 1 == text.size() || isSpace(text[end + 1]))
           && yaml::startsLine(text, qsizetype(begin));
}

/// The name of a secret may be a guess, or only its place. Its value is then a better guide.
void takeKnownNames(QList<Secret> &secrets, const QList<Secret> &known, bool areGuessed)
{
    QHash<QByteArray, QString> names;
    for (const Secret &secret : known | std::views::reverse)
        names.insert(secret.value.simplified(), secret.name);
    for (Secret &secret : secrets) {
        if (secret.place == Secret::Place::Inline && !known.isEmpty())
            secret.name = names.value(secret.value.simplified());
        else if (areGuessed && !secret.value.isEmpty())
            secret.name = names.value(secret.value.simplified(), secret.name);
    }
}

/// One pass over the text, however many secrets there are.
QList<Blank> findCopies(std::string_view text, const QList<Secret> &secrets)
{
    std::unordered_map<std::string_view, const Secret *> byValue;
    std::unordered_map<std::string_view, QList<size_t>> sizesByStart;
    for (const Secret &secret : secrets) {
        const std::string_view value = viewOf(secret.value);
        if (value.size() < shortestCopy || secret.isMasked())
            continue;
        byValue.emplace(value, &secret);
        if (auto &sizes = sizesByStart[value.substr(0, shortestCopy)];
            !sizes.contains(value.size()))
            sizes.append(value.size());
    }

    QList<Blank> copies;
    for (size_t at = 0; at < text.size() && !byValue.empty(); ++at) {
        const auto sizes = sizesByStart.find(text.substr(at, shortestCopy));
        if (sizes == sizesByStart.end())
            continue;
        for (const size_t size : sizes->second) {
            const auto found =
                size <= text.size() - at ? byValue.find(text.substr(at, size)) : byValue.end();
            if (found != byValue.end() && !isKey(text, at, at + size)
                && (size >= shortestCopyInsideAWord || isWholeWord(text, at, at + size)))
                copies.append({{qsizetype(at), qsizetype(at + size)}, found->second->name, true});
        }
    }
    return copies;
}

QList<Secret> withEscapedForms(const QList<Secret> &secrets, const Syntax &syntax)
{
    QList<Secret> all = secrets;
    for (const Secret &secret : secrets) {
        for (const QByteArray &escaped : syntax.escapedForms(secret.value))
            all.append({{}, escaped, {}});
    }
    return all;
}

/// In the order of the text. They may overlap.
QList<Blank> secretPlaces(const JobFile &file, const QList<Secret> &earlier)
{
    QList<Secret> secrets = file.secrets();
    takeKnownNames(secrets, earlier, !file.isReadable());
    QList<Blank> places;
    for (const Secret &secret : std::as_const(secrets))
        places.append({secret.range, secret.name, secret.place != Secret::Place::Declared});
    places += findCopies(viewOf(file.text()),
                         withEscapedForms(secrets + earlier, file.format().syntax()));
    std::ranges::stable_sort(places, {},
                             [](const Blank &b) { return std::pair(b.range.begin, -b.range.end); });
    return places;
}

/// Whether one of `ranges`, which are in order, holds `offset`.
bool liesIn(const QList<TextRange> &ranges, qsizetype offset)
{
    const auto next = std::ranges::upper_bound(ranges, offset, {}, &TextRange::end);
    return next != ranges.end() && next->begin <= offset;
}

/// A longer row of asterisks is a decoration.
const QRegularExpression &maskPattern()
{
    static const QRegularExpression mask(uR"((?<!\*)\*{6}(?!\*))"_s);
    return mask;
}

} // namespace

Redaction redact(const JobFile &file, const QList<Secret> &earlier)
{
    const std::string_view text = viewOf(file.text());
    const QList<Blank> places = secretPlaces(file, earlier);
    const QList<TextRange> comments = commentsIn(file);
    Redaction result;
    qsizetype done = 0;
    for (const Blank &place : places) {
        if (place.range.begin >= done) {
            result.text += toBytes(slice(text, {done, place.range.begin}));
            const qsizetype begin = result.text.size();
            if (liesIn(comments, place.range.begin) && place.isCopy)
                result.text += toBytes(secretMask);
            else
                result.text += place.isCopy ? toBytes(inlineSecretMask)
                                            : file.format().syntax().quoted(toQString(secretMask));
            result.blanks.append({{begin, result.text.size()}, place.secret, place.isCopy});
        }
        done = std::max(done, place.range.end);
    }
    result.text += toBytes(text.substr(done));
    return result;
}

QList<TextRange> secretRanges(const JobFile &file, const QList<Secret> &earlier)
{
    QList<TextRange> ranges;
    for (const Blank &place : secretPlaces(file, earlier))
        ranges.append(place.range);
    return ranges;
}

QByteArray withSecretsHidden(const JobFile &file, const QList<Secret> &earlier)
{
    QByteArray text = file.text();
    for (const auto [begin, end] : secretRanges(file, earlier))
        std::replace_if(text.begin() + begin, text.begin() + end, std::not_fn(isSpace), '*');
    return text;
}

QByteArray refill(const Redaction &redaction, const JobFile &source)
{
    QHash<QString, Secret> known;
    for (const Secret &secret : source.secrets())
        known.insert(secret.name, secret);
    known.remove({}); // Several may have no name.

    Splices splices;
    for (const Blank &blank : redaction.blanks) {
        if (const auto secret = known.constFind(blank.secret); secret != known.cend()) {
            splices.append(
                {blank.range, blank.isCopy && secret->place == Secret::Place::Declared
                                  ? secret->value
                                  : toBytes(slice(viewOf(source.text()), secret->range))});
        }
    }
    return spliced(redaction.text, splices);
}

bool holdsMask(const QString &text)
{
    return text.contains(maskPattern());
}

Redaction findBlanks(const JobFile &file)
{
    const QList<Secret> secrets = file.secrets();
    Redaction found{file.text(), {}};
    if (secrets.isEmpty())
        return found;
    const QList<TextRange> comments = commentsIn(file);
    LineCounter lines(viewOf(file.text()));
    // Latin-1 keeps offsets in bytes.
    for (const QRegularExpressionMatch &match :
         maskPattern().globalMatch(QString::fromLatin1(file.text()))) {
        const TextRange range{match.capturedStart(), match.capturedEnd()};
        if (liesIn(comments, range.begin))
            continue;
        const auto secret = std::ranges::find_if(secrets, [&](const Secret &candidate) {
            return candidate.range.begin <= range.begin && range.end <= candidate.range.end;
        });
        if (secret == secrets.end())
            found.blanks.append({range, nameOfPlace(lines.at(range.begin)), true});
        else if (secret->isMasked())
            found.blanks.append(
                {secret->range, secret->name, secret->place == Secret::Place::Inline});
    }
    return found;
}

QByteArray refill(const Redaction &redaction, const QMap<QString, QString> &values)
{
    const Syntax &syntax = JobFile::read(redaction.text).format().syntax();
    Splices splices;
    for (const Blank &blank : redaction.blanks) {
        if (const QString value = values[blank.secret]; !value.isEmpty()) {
            splices.append({blank.range, blank.isCopy ? value.toUtf8() : syntax.quoted(value)});
        }
    }
    return spliced(redaction.text, splices);
}

} // namespace jobsmith
