#include "formats/UndeclaredSecrets.h"

#include "core/Tr.h"
#include "formats/JobFile.h"
#include "formats/KeyLikeText.h"
#include "formats/Registry.h"

#include <QRegularExpression>

namespace jobsmith {
namespace {

/// Collects secrets, and of two that overlap keeps the first.
class UndeclaredFinder
{
public:
    UndeclaredFinder(std::string_view text, const QList<Secret> &declared)
        : m_text(text)
    {
        for (const Secret &secret : declared) {
            m_taken.insert(secret.range.begin, secret.range.end);
            m_declaredValues.insert(secret.value);
        }
    }

    QList<Secret> found;

    void searchText(TextRange range, std::string_view name, Secret::Place place);
    /// `comments` stand on consecutive lines.
    void searchCommentedOut(std::span<const TextRange> comments);
    void searchWords(TextRange comment);

private:
    void add(TextRange range, std::string_view value, Secret::Place place);

    std::string_view m_text;
    QMap<qsizetype, qsizetype> m_taken; ///< Ends by beginnings.
    QSet<QByteArray> m_declaredValues;
};

void UndeclaredFinder::add(TextRange range, std::string_view value, Secret::Place place)
{
    const auto after = std::as_const(m_taken).lowerBound(range.end);
    if ((after != m_taken.cbegin() && *std::prev(after) > range.begin)
        || m_declaredValues.contains(toBytes(value)))
        return;
    m_taken.insert(range.begin, range.end);
    found.append({.value = toBytes(value), .range = range, .place = place});
}

void UndeclaredFinder::searchText(TextRange range, std::string_view name, Secret::Place place)
{
    const std::string_view text = slice(m_text, range);
    QList<TextRange> keys = findKeyLikeText(text, name);
    for (size_t at = 0; (at = text.find(inlineSecretMask, at)) != nowhere; ++at)
        keys.prepend({qsizetype(at), qsizetype(at + inlineSecretMask.size())});
    for (const TextRange key : std::as_const(keys))
        add({range.begin + key.begin, range.begin + key.end}, slice(text, key), place);
}

void UndeclaredFinder::searchCommentedOut(std::span<const TextRange> comments)
{
    const qsizetype begin = lineStart(m_text, comments.front().begin);
    std::string uncommented(slice(m_text, {begin, comments.back().end}));
    for (const TextRange comment : comments) {
        const qsizetype content =
            std::min<size_t>(m_text.find_first_not_of('#', comment.begin), comment.end);
        std::fill(uncommented.begin() + lineStart(m_text, comment.begin) - begin,
                  uncommented.begin() + content - begin, ' ');
    }
    for (const Format *format : allFormats()) {
        for (const Secret &guess : format->suspectedSecrets(uncommented)) {
            // As in "secrets: later" or "password: see the wiki".
            const bool isRemark = guess.name == "secrets"_L1
                                      ? !guess.value.startsWith('{')
                                      : !guess.name.contains(u'.') && guess.value.contains(' ');
            if (!isRemark)
                add({begin + guess.range.begin, begin + guess.range.end}, viewOf(guess.value),
                    Secret::Place::Comment);
        }
    }
}

/// A word of six characters or more, if it is not one of prose or is called an earlier value.
void UndeclaredFinder::searchWords(TextRange comment)
{
    static const QRegularExpression value(
        uR"((?i:\b(?:was|old|older|previous|previously|before|formerly)\b:?|[:=])\s*\K[^\s#]\S{5,})"
        uR"re(|(?<=[\s#])(?![("']?[A-Za-z][a-z'-]*[.,;:!?)"']*(?:\s|$))[^\s#]\S{5,})re"_s);
    // Latin-1 keeps offsets in bytes.
    for (const QRegularExpressionMatch &match :
         value.globalMatch(QString::fromLatin1(toBytes(slice(m_text, comment)))))
        add({comment.begin + match.capturedStart(), comment.begin + match.capturedEnd()}, {},
            Secret::Place::Comment);
}

/// Splits comments into those that stand on consecutive lines.
QList<std::span<const TextRange>> paragraphsOf(std::string_view text,
                                               std::span<const TextRange> comments)
{
    QList<std::span<const TextRange>> paragraphs;
    while (!comments.empty()) {
        const auto last = std::ranges::adjacent_find(comments, [text](TextRange a, TextRange b) {
            return nextLineStart(text, a.end) != lineStart(text, b.begin);
        });
        const size_t size = std::min<size_t>(last - comments.begin() + 1, comments.size());
        paragraphs.append(comments.first(size));
        comments = comments.subspan(size);
    }
    return paragraphs;
}

/// The starts of the lines on which a comment may be about one of `secrets`.
QSet<qsizetype> linesAround(std::string_view text, const QList<Secret> &secrets)
{
    QSet<qsizetype> lines;
    TextRange last = {-1, -1};
    for (const Secret &secret : secrets) {
        if (secret.range.begin >= last.begin && secret.range.end <= last.end)
            continue;
        last = {lineStart(text, secret.range.begin), nextLineStart(text, secret.range.end)};
        lines << last.begin << lineStart(text, secret.range.end);
    }
    return lines;
}

bool isBeside(std::string_view text, std::span<const TextRange> paragraph,
              const QSet<qsizetype> &lines)
{
    return lines.contains(nextLineStart(text, paragraph.back().end))
           || std::ranges::any_of(paragraph, [&](TextRange comment) {
                  return lines.contains(lineStart(text, comment.begin));
              });
}

} // namespace

QList<TextRange> commentsIn(const JobFile &file)
{
    if (file.isReadable())
        return file.parsed().comments();
    const std::string_view text = viewOf(file.text());
    QList<TextRange> comments;
    for (size_t at = 0; (at = text.find('#', at)) != nowhere; ++at) {
        if (at == 0 || isSpace(text[at - 1]))
            at = comments.emplace_back(TextRange{qsizetype(at), lineEnd(text, qsizetype(at))}).end;
    }
    return comments;
}

QList<Secret> findUndeclaredSecrets(const JobFile &file, const QList<Secret> &declared)
{
    const std::string_view text = viewOf(file.text());
    UndeclaredFinder finder(text, declared);
    const QList<TextRange> comments = commentsIn(file);
    const QSet<qsizetype> secretLines = linesAround(text, declared);
    for (const std::span<const TextRange> paragraph : paragraphsOf(text, comments)) {
        finder.searchCommentedOut(paragraph);
        const bool isBesideSecret = isBeside(text, paragraph, secretLines);
        for (const TextRange comment : paragraph) {
            finder.searchText(comment, {}, Secret::Place::Comment);
            if (isBesideSecret)
                finder.searchWords(comment);
        }
    }
    if (file.isReadable()) {
        for (const NamedValue &value : file.parsed().values())
            finder.searchText(value.range, value.name, Secret::Place::Inline);
    } else {
        finder.searchText({0, std::ssize(text)}, {}, Secret::Place::Inline);
    }

    std::ranges::sort(finder.found, {}, [](const Secret &secret) { return secret.range.begin; });
    LineCounter lines(text);
    for (Secret &secret : finder.found)
        secret.name = nameOfPlace(lines.at(secret.range.begin));
    return finder.found;
}

QString nameOfPlace(LineColumn place)
{
    return Tr::tr("line %1, column %2").arg(place.line).arg(place.column);
}

} // namespace jobsmith
