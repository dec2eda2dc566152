#include "formats/openpai/SecretGuesses.h"

namespace jobsmith::openpai {
namespace {

struct Line
{
    std::string_view content; ///< Without the white space around it.
    qsizetype indent;
};

std::string_view withoutQuotes(std::string_view text)
{
    while (!text.empty() && isOneOf(text.front(), "'\""))
        text.remove_prefix(1);
    while (!text.empty() && isOneOf(text.back(), "'\""))
        text.remove_suffix(1);
    return text;
}

/// What follows `key` and its colon, if the line starts with that key or has it between braces.
std::optional<std::string_view> afterKey(std::string_view line, std::string_view key)
{
    for (size_t at = line.find(key); at != nowhere; at = line.find(key, at + 1)) {
        const size_t before = line.substr(0, at).find_last_not_of("'\" \t");
        const size_t colon = line.find_first_not_of("'\" \t", at + key.size());
        if (before == nowhere && colon == nowhere)
            return line.substr(line.size()); // The colon has not been typed yet.
        if ((before == nowhere || isOneOf(line[before], "{,")) && colon != nowhere
            && line[colon] == ':')
            return line.substr(colon + 1);
    }
    return std::nullopt;
}

class Guesser
{
public:
    explicit Guesser(std::string_view text);

    QList<Secret> run();

private:
    void readSection(qsizetype indent);
    void addValue(const QString &name, std::string_view start, qsizetype indent);

    std::string_view m_text;
    std::vector<Line> m_lines;
    size_t m_next = 0;
    QList<Secret> m_secrets;
};

Guesser::Guesser(std::string_view text)
    : m_text(text)
{
    for (const std::string_view line : splitLines(text)) {
        if (!trimmed(line).empty())
            m_lines.push_back({trimmed(line), skipBlanks(line, 0)});
    }
}

QList<Secret> Guesser::run()
{
    while (m_next < m_lines.size()) {
        const auto [line, indent] = m_lines[m_next++];
        if (line.starts_with('#'))
            continue;
        if (const auto rest = afterKey(line, "secrets")) {
            addValue(u"secrets"_s, *rest, indent);
            readSection(indent);
        } else if (const auto password = afterKey(line, "password")) {
            addValue({}, *password, indent);
        }
    }
    return m_secrets;
}

/// Up to the next key that is indented no further than `secrets` is.
void Guesser::readSection(qsizetype indent)
{
    while (m_next < m_lines.size()) {
        const auto [line, ownIndent] = m_lines[m_next];
        const size_t keyEnd = line.ends_with(':') ? line.size() - 1 : line.find(": ");
        if (!line.starts_with('#') && keyEnd != nowhere && ownIndent <= indent)
            return;
        ++m_next;
        if (keyEnd == nowhere)
            addValue({}, line, ownIndent);
        else if (!line.starts_with('#'))
            addValue("secrets."_L1 + toQString(withoutQuotes(line.substr(0, keyEnd))),
                     line.substr(keyEnd + 1), ownIndent);
    }
}

/// A block scalar takes the lines below it along.
void Guesser::addValue(const QString &name, std::string_view start, qsizetype indent)
{
    start = trimmed(start);
    if (start.empty() || start.starts_with("# ") || contains(start, "<%"))
        return;
    const auto offsetOf = [this](const char *place) { return qsizetype(place - m_text.data()); };
    TextRange range{offsetOf(start.begin()), offsetOf(start.end())};
    std::string_view value = withoutQuotes(start);
    for (;
         isOneOf(start.front(), "|>") && m_next < m_lines.size() && m_lines[m_next].indent > indent;
         ++m_next) {
        range.end = offsetOf(m_lines[m_next].content.end());
        value = trimmed(slice(m_text, {offsetOf(start.end()), range.end}));
    }
    m_secrets.append({name, toBytes(value), range});
}

} // namespace

QList<Secret> guessSecrets(std::string_view text)
{
    return Guesser(text).run();
}

} // namespace jobsmith::openpai
