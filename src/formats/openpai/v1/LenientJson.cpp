#include "formats/openpai/v1/LenientJson.h"

#include "core/Lines.h"
#include "core/Tr.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace jobsmith::openpai::v1 {
namespace {

qsizetype stringEnd(std::string_view text, qsizetype quote)
{
    for (qsizetype at = quote + 1; at < std::ssize(text); ++at) {
        if (text[at] == '"')
            return at + 1;
        if (text[at] == '\\')
            ++at;
    }
    return std::ssize(text);
}

QStringList linesOf(std::string_view comment)
{
    static const QRegularExpression breaks(u"[\\x00-\\x08\\x0A-\\x1F\\x7F-\\x9F\u2028\u2029]+"_s);
    static const QRegularExpression marks(uR"(^\s*(//+|/\*+|\*+(?!/))|\*+/$)"_s);
    QStringList lines;
    for (QString line : toQString(comment).split(breaks))
        lines.append(line.remove(marks).trimmed());
    lines.removeAll(QString());
    return lines;
}

/// Spaces take the place of all that is not JSON, and of tabs, which YAML is fussy about.
Result<QByteArray> strictText(const QByteArray &original, QList<LenientJson::Comment> &comments)
{
    const std::string_view text = viewOf(original);
    QByteArray strict = original;
    qsizetype lastToken = 0;
    for (qsizetype at = 0, end = 0; at < std::ssize(text); at = end) {
        const bool isBlock = text.substr(at).starts_with("/*");
        const bool isComment = isBlock || text.substr(at).starts_with("//");
        end = text[at] == '"' ? stringEnd(text, at) : at + 1;
        if (isComment) {
            const size_t close = isBlock ? text.find("*/", at + 2) : 0;
            if (close == nowhere)
                return fail("syntax"_L1, Tr::tr("This comment is never closed. End it with */."),
                            TextRange{at, at + 2});
            end = isBlock ? qsizetype(close) + 2 : lineEnd(text, at);
            comments.append({{at, end}, linesOf(slice(text, {at, end}))});
        }
        if (isComment || isSpace(text[at])) {
            std::replace_if(strict.begin() + at, strict.begin() + end, std::not_fn(isLineBreak),
                            ' ');
            continue;
        }
        if (isOneOf(text[at], "]}") && text[lastToken] == ',')
            strict[lastToken] = ' ';
        lastToken = at;
    }
    return strict;
}

} // namespace

Result<LenientJson> LenientJson::parse(const QByteArray &text)
{
    QList<Comment> comments;
    return strictText(text, comments)
        .and_then([](const QByteArray &strict) -> Result<yaml::Tree> {
            QJsonParseError error;
            if (!QJsonDocument::fromJson(strict, &error).isNull())
                return yaml::Tree::parse(strict, yaml::jsYaml3);
            const qsizetype at = std::max(error.offset - 1, 0);
            return fail("syntax"_L1,
                        Tr::tr("This is not valid JSON: %1. Look for a missing comma, quote or "
                               "bracket here or just above.")
                            .arg(error.errorString()),
                        TextRange{at, at});
        })
        .map([&](const yaml::Tree &tree) { return LenientJson{tree, comments}; });
}

} // namespace jobsmith::openpai::v1
