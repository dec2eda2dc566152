#include "yaml/SyntaxError.h"

#include "core/Lines.h"
#include "core/Tr.h"
#include "yaml/Source.h"

namespace jobsmith::yaml {
namespace {

struct Explanation
{
    qsizetype offset;
    QString message;
};

QString nonBreakingSpaceMessage()
{
    return Tr::tr("This is a non-breaking space, as pasted from a web page. Replace it with an "
                  "ordinary space.");
}

/// Finds an invisible character that upsets the indentation of the line at `offset`.
std::optional<Explanation> explainInvisibleCharacter(std::string_view text, qsizetype offset)
{
    const qsizetype begin = lineStart(text, offset);
    const std::string_view line = slice(text, {begin, lineEnd(text, offset)});
    if (const size_t at = line.find("\u00A0"); at != nowhere) {
        return Explanation{begin + qsizetype(at), nonBreakingSpaceMessage()};
    }
    for (const std::string_view separator : {"\xC2\x85", "\u2028", "\u2029"}) {
        if (const size_t at = line.find(separator); at != nowhere) {
            return Explanation{begin + qsizetype(at),
                               Tr::tr("This is an invisible Unicode line separator. Delete it.")};
        }
    }
    return std::nullopt;
}

Explanation explanationFor(std::string_view text, const SyntaxError &error)
{
    const qsizetype at = error.problemOffset;
    const auto says = [&](std::string_view words) { return contains(error.problem, words); };

    if (says("control characters"))
        return {at, Tr::tr("YAML does not allow this control character. Delete it, or write it as "
                           "an escape such as \\e inside double quotes.")};
    if (says("UTF-8") || says("Unicode character"))
        return {at, Tr::tr("This is not a valid Unicode character. Delete it or type it again.")};
    if (at < std::ssize(text) && text[at] == '\t')
        return {at, Tr::tr("YAML cannot be indented with tabs. Replace this tab with spaces.")};
    if (says("escape") || says("hexdecimal"))
        return {at, Tr::tr("Inside double quotes a backslash starts an escape, and this one is "
                           "unknown. Double the backslash, or use single quotes.")};
    if (contains(error.context, "quoted scalar"))
        return {error.contextOffset, Tr::tr("This quote is never closed. Add the closing quote.")};

    // Where they stand in for indentation, YAML may notice only many lines later.
    if (const QList<TextRange> pasted = nonBreakingSpacesInLayout(text);
        !pasted.isEmpty() && pasted.first().begin <= lineEnd(text, at))
        return {pasted.first().begin, nonBreakingSpaceMessage()};
    const qsizetype culprit = says("expected ':'") ? error.contextOffset : at;
    if (const auto invisible = explainInvisibleCharacter(text, culprit))
        return *invisible;

    if (text.substr(lineStart(text, culprit)).starts_with("```"))
        return {culprit, Tr::tr("This is a Markdown code fence. Delete the lines with ```.")};

    if (says("expected ':'"))
        return {culprit, Tr::tr("This line should be \"key: value\". Add the colon and a space "
                                "after it, or indent the line if it continues the value above.")};
    if (says("mapping values are not allowed"))
        return {
            at,
            Tr::tr("A colon and a space cannot stand here. Put the value in quotes if they are "
                   "part of it; otherwise check the indentation of this line and the one above.")};
    if (says("cannot start any token") || says("alphabetic or numeric"))
        return {error.contextOffset,
                Tr::tr("A value cannot start with this character. Put the whole value in quotes.")};
    if (says("expected ',' or"))
        return {error.contextOffset,
                Tr::tr("This bracket is not closed, or a comma is missing inside it. Mend that, or "
                       "put the whole value in quotes if it is meant as text.")};
    if (says("expected key") || says("expected '-'")) {
        if (skipBlanks(text, lineStart(text, at)) == at)
            return {at, Tr::tr("This line does not line up with the entries above it. Correct its "
                               "indentation.")};
        return {at, Tr::tr("Text follows a value that has already ended. If the value starts with "
                           "a quote or a bracket, put all of it in single quotes.")};
    }
    return {at, Tr::tr("The YAML is broken here (%1). Check the quotes, brackets and indentation.")
                    .arg(toQString(error.problem))};
}

} // namespace

Error explain(std::string_view text, const SyntaxError &error)
{
    const auto [offset, message] = explanationFor(text, error);
    return {"yaml-syntax"_L1, message, TextRange{offset, lineEnd(text, offset)}};
}

} // namespace jobsmith::yaml
