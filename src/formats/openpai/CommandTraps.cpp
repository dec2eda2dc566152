#include "formats/openpai/CommandTraps.h"

#include "core/Tr.h"
#include "formats/KeyLikeText.h"

namespace jobsmith::openpai {
namespace {

using yaml::Node;
using yaml::Style;

bool endsInsideQuotes(std::string_view command)
{
    char quote = 0;
    for (size_t i = 0; i < command.size(); ++i) {
        if (command[i] == '\\' && quote != '\'')
            ++i;
        else if (quote == 0 && isOneOf(command[i], "'\""))
            quote = command[i];
        else if (command[i] == quote)
            quote = 0;
    }
    return quote != 0;
}

/// The `#` that cuts a command short. One that is plainly meant as a comment does not count.
std::optional<qsizetype> cuttingHash(std::string_view text, const Node &command)
{
    const qsizetype hash = skipBlanks(text, command.range.end);
    if (!text.substr(hash).starts_with('#'))
        return std::nullopt;
    const bool looksLikeComment =
        hash + 1 == std::ssize(text) || isSpace(text[hash + 1]) || text[hash + 1] == '#';
    if (looksLikeComment && !endsInsideQuotes(command.text) && !command.text.ends_with('\\'))
        return std::nullopt;
    return hash;
}

bool isSplitAtComma(std::string_view text, const Node &command)
{
    const std::string_view rest = text.substr(command.range.end);
    return command.parent->style == Style::Flow && contains(command.text, " ") && rest.size() > 1
           && rest[0] == ',' && !isSpace(rest[1]) && !isOneOf(rest[1], "]'\"");
}

bool hasFoldedContinuation(const yaml::Tree &tree, const Node &command)
{
    const std::string_view source = tree.source(command);
    return command.style != Style::Literal && contains(command.text, "\\ ")
           && (contains(source, "\\\n") || contains(source, "\\\r"));
}

} // namespace

void warnOfCommandTraps(const yaml::Tree &tree, const Node &commands,
                        const std::optional<FieldRef> &field, Report &report)
{
    const std::string_view text = viewOf(tree.text());
    for (const Node *command : commands.items) {
        if (!command->isString())
            continue;
        const auto placeOf = [&](std::string_view part) {
            const size_t found = tree.source(*command).find(part);
            const qsizetype begin = command->range.begin + qsizetype(found);
            return found == nowhere ? command->range : TextRange{begin, begin + std::ssize(part)};
        };

        warnOfKeyLikeText(tree, *command, {}, field, report);
        const bool isPlain = command->style == Style::Plain;
        if (const auto hash = isPlain ? cuttingHash(text, *command) : std::nullopt) {
            report.warn("command-cut"_L1,
                        Tr::tr("YAML takes \" #\" for a comment and cuts the command here. Put the "
                               "whole command in quotes."),
                        {*hash, lineEnd(text, *hash)}, field);
        }
        if (isPlain && isSplitAtComma(text, *command)) {
            report.warn("command-split"_L1,
                        Tr::tr("Between brackets this comma splits the command in two. Put the "
                               "whole command in quotes."),
                        {command->range.end, command->range.end + 1}, field);
        }
        if (hasFoldedContinuation(tree, *command)) {
            report.warn(
                "command-folded"_L1,
                Tr::tr("YAML joins these lines with a space, which the backslash then passes to "
                       "the program. Remove the backslashes, or start the command with \"|\"."),
                command->range, field);
        }
        if (contains(command->text, "$$")) {
            report.warn("command-dollars"_L1,
                        Tr::tr("On a cluster $$ shrinks to $ before the shell sees it. Write "
                               "$BASHPID for the process id."),
                        placeOf("$$"), field);
        }
    }
}

void warnOfKeyLikeText(const yaml::Tree &tree, const Node &value, std::string_view name,
                       const std::optional<FieldRef> &field, Report &report)
{
    for (size_t i = 0; i < value.children.size(); ++i) {
        // A registry's password has a warning of its own.
        if (const std::string_view key = value.isMap() ? value.children[i++]->text : name;
            key != "auth")
            warnOfKeyLikeText(tree, *value.children[i], key, field, report);
    }
    for (const TextRange key :
         value.isString() ? findKeyLikeText(tree.source(value), name) : QList<TextRange>()) {
        report.warn("key-in-text"_L1,
                    Tr::tr("This looks like a key or password, which everyone who sees the file or "
                           "the job can read. Move it to the secrets."),
                    {value.range.begin + key.begin, value.range.begin + key.end}, field);
    }
}

} // namespace jobsmith::openpai
