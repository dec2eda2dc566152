#include "formats/KeyLikeText.h"

#include <QRegularExpression>

#include <bitset>
#include <numeric>

namespace jobsmith {
namespace {

constexpr size_t trigramCount = 1 << 15;

/// A trigram is the last five bits of three characters, which are the same in either case.
constexpr size_t nextTrigram(size_t trigram, char c)
{
    return (trigram << 5 | (uchar(c) & 31U)) % trigramCount;
}

/// Spares most commands the regular expression, which is slow. All that it finds has an @, or one
/// of the markers, which are parts of its words.
bool mayHoldKey(std::string_view text)
{
    static const std::bitset<trigramCount> markers = [] {
        std::bitset<trigramCount> trigrams;
        for (const std::string_view marker :
             {"kia", "sia", "ghp", "gho", "ghu", "ghs", "ghr", "b_p", "glp", "xox", "iza",
              "hf_", "sk-", "eyj", "key", "tok", "ssw", "ecr", "sig", "rer", "ndb"})
            trigrams.set(std::accumulate(marker.begin(), marker.end(), size_t(0), nextTrigram));
        return trigrams;
    }();
    size_t trigram = 0;
    for (const char c : text) {
        trigram = nextTrigram(trigram, c);
        if (markers[trigram])
            return true;
    }
    return contains(text, "@");
}

} // namespace

QList<TextRange> findKeyLikeText(std::string_view text, std::string_view name)
{
    static const QRegularExpression key(
        uR"(\b(?:A[KS]IA[A-Z0-9]{16}|(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|AIza)[\w-]{20,})"
        uR"(|hf_[A-Za-z0-9]{30,}|sk-(?=[\w-]{0,60}\d)[\w-]{30,}|eyJ[\w-]{10,300}+\.eyJ[\w-]{10,}+\.[\w-]+))"
        uR"(|-----BEGIN [A-Z ]*PRIVATE KEY-----(?:[^-]{1,65000}+(?:-(?!----)[^-]++)*+-----END [A-Z ]*PRIVATE KEY-----)?)"
        uR"(|://[^/\s:@]+:\K[^/\s@$<]{4,}(?=@))"
        uR"(|(?i:token|passw(?:or)?d|secret|(?:api|access|account|secret)[_-]?key|[?&]sig|bearer)"
        uR"(|wandb login)["']?(?: ?[=:] ?| )["']?\K(?![/-])(?=[\w+/%!#^*-]*\d)(?=[\w+/%!#^*-]*[A-Za-z]))"
        uR"([\w+/%!#^*-]{8,}+(?![.(\[])[^\s"'&;|,)\]}<>`\\]*)"_s);
    if (!mayHoldKey(text) && !mayHoldKey(name))
        return {};
    // Latin-1 keeps offsets in bytes.
    const QByteArray lead = toBytes(name) + '=';
    QList<TextRange> found;
    for (const QRegularExpressionMatch &match :
         key.globalMatch(QString::fromLatin1(lead + toBytes(text)))) {
        if (match.capturedStart() >= lead.size())
            found.append({match.capturedStart() - lead.size(), match.capturedEnd() - lead.size()});
    }
    return found;
}

} // namespace jobsmith
