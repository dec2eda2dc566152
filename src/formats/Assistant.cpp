#include "formats/Assistant.h"

#include "core/Lines.h"
#include "formats/Runtime.h"

namespace jobsmith {
namespace {

constexpr qsizetype mostProposals = 200;

/// The choices that start with `typed`, and then those that hold it elsewhere.
Proposals narrowed(std::string_view text, TextRange range, const QString &typed,
                   QList<Choice> choices)
{
    choices.removeIf(
        [&](const Choice &choice) { return !choice.value.contains(typed, Qt::CaseInsensitive); });
    std::ranges::stable_partition(choices, [&](const Choice &choice) {
        return choice.value.startsWith(typed, Qt::CaseInsensitive);
    });
    // A word that is already complete gets no list, which would take the Return key.
    if (std::ranges::count(choices, toQString(slice(text, range)), &Choice::value) > 0)
        choices.clear();
    return {range, choices.mid(0, mostProposals)};
}

TextRange wordAround(std::string_view text, qsizetype offset)
{
    TextRange word{offset, offset};
    while (word.begin > 0 && isWordCharacter(text[word.begin - 1]))
        --word.begin;
    while (word.end < std::ssize(text) && isWordCharacter(text[word.end]))
        ++word.end;
    return word;
}

/// From the `<%` before `offset` to its `%>` or, if it is not closed yet, to `offset`.
std::optional<TextRange> tagAround(std::string_view text, qsizetype offset)
{
    const qsizetype start = lineStart(text, offset);
    const std::string_view line = slice(text, {start, lineEnd(text, offset)});
    const size_t open = line.substr(0, offset - start).rfind("<%");
    if (open == nowhere)
        return std::nullopt;
    const size_t close = line.find("%>", open + 2);
    const bool isClosed = close != nowhere && close < line.find("<%", open + 2);
    const TextRange tag{start + qsizetype(open), isClosed ? start + qsizetype(close) + 2 : offset};
    return isClosed && offset >= tag.end ? std::nullopt : std::optional(tag);
}

QList<Variable> variablesOf(const Assistant &assistant, qsizetype role)
{
    const Job job = assistant.known.jobs().value(assistant.job);
    return job.roles.isEmpty()
               ? QList<Variable>()
               : assistant.known.runtime().variables(
                     job, std::clamp<qsizetype>(role, 0, job.roles.size() - 1), assistant.user);
}

} // namespace

Proposals Assistant::proposeInFile(std::string_view text, qsizetype caret,
                                   Initiative initiative) const
{
    const CaretChoices completion = known.format().completionAt(text, caret, known, job);
    const QList<Choice> choices = completion.wantsImage ? images : completion.choices;
    if (choices.isEmpty())
        return proposeInScript(text, caret, completion.role, initiative);
    if (initiative == Initiative::Typing && completion.startsEntry && completion.typed.size() == 0)
        return {};
    return narrowed(text, {completion.typed.begin, wordAround(text, caret).end},
                    toQString(slice(text, completion.typed)), choices);
}

Proposals Assistant::proposeInScript(std::string_view script, qsizetype caret, qsizetype role,
                                     Initiative initiative) const
{
    if (!known.isReadable())
        return {};
    const auto tags = [&] {
        QList<Choice> choices;
        for (const Placeholder &tag : known.placeholders(job, role))
            choices.append({tag.text, tag.value});
        return choices;
    };
    if (const std::optional<TextRange> tag = tagAround(script, caret))
        return narrowed(script, *tag, toQString(trimmed(slice(script, {tag->begin + 2, caret}))),
                        tags());

    const TextRange word = wordAround(script, caret);
    const QString typed = toQString(slice(script, {word.begin, caret}));
    const QString prefix = known.runtime().variablePrefix();
    if (initiative == Initiative::Typing && !typed.startsWith(prefix))
        return {};
    const std::string_view before = script.substr(0, word.begin);
    const bool needsNoDollar =
        typed.startsWith(prefix) || before.ends_with('$') || before.ends_with("${");
    QList<Choice> choices = needsNoDollar ? QList<Choice>() : tags();
    for (const Variable &variable : variablesOf(*this, role))
        choices.append({needsNoDollar ? variable.name : u'$' + variable.name, variable.meaning});
    return narrowed(script, word,
                    typed.startsWith(prefix + u'_') ? typed.sliced(prefix.size()) : typed, choices);
}

QString Assistant::helpInFile(qsizetype offset) const
{
    if (!known.isReadable())
        return {};
    const FieldRef field = known.fieldAt(offset).value_or(FieldRef());
    if (QString help = helpInScript(viewOf(known.text()), offset, field.role); !help.isEmpty())
        return help;
    return known.parsed().helpAt(offset);
}

QString Assistant::helpInScript(std::string_view script, qsizetype offset, qsizetype role) const
{
    if (const std::optional<TextRange> range = tagAround(script, offset)) {
        const QString written = toQString(slice(script, *range)).remove(u' ');
        for (const Placeholder &tag : known.placeholders(job, role)) {
            if (QString(tag.text).remove(u' ') == written)
                return tag.value;
        }
    }
    const QString word = toQString(slice(script, wordAround(script, offset)));
    for (const Variable &variable : word.contains(u'_') || word == word.toUpper()
                                        ? variablesOf(*this, role)
                                        : QList<Variable>()) {
        if (variable.name == word)
            return variable.describe();
    }
    return {};
}

} // namespace jobsmith
