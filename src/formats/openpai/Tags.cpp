#include "formats/openpai/Tags.h"

#include "core/Lines.h"
#include "core/Tr.h"

#include <algorithm>

namespace jobsmith::openpai {
namespace {

bool isVisibleAscii(char c)
{
    return c >= '!' && c <= '~';
}

std::string withDottedIndexes(std::string_view name)
{
    std::string result;
    for (size_t i = 0; i < name.size(); ++i) {
        const size_t end = name[i] == '[' ? name.find_first_not_of("0123456789", i + 1) : nowhere;
        if (end == nowhere || end == i + 1 || name[end] != ']') {
            result += name[i];
        } else {
            result.append(".").append(name.substr(i + 1, end - i - 1));
            i = end;
        }
    }
    return result;
}

struct Tag
{
    char sigil = 0;
    std::string_view content;
    TextRange range;
};

class Tokenizer
{
public:
    explicit Tokenizer(std::string_view text)
        : m_text(text)
    {
    }

    Result<std::vector<Token>> run();

private:
    Result<Tag> readTag(size_t begin) const;
    Result<> obey(const Tag &tag);
    TextRange withLineIfAlone(TextRange tag) const;
    void addText(qsizetype end);

    std::string_view m_text;
    std::string_view m_open = "<%";
    std::string_view m_close = "%>";
    qsizetype m_done = 0;
    std::vector<Tag> m_sections;
    std::vector<Token> m_tokens;
};

Result<std::vector<Token>> Tokenizer::run()
{
    for (size_t begin = m_text.find(m_open); begin != nowhere;
         begin = m_text.find(m_open, m_done)) {
        const Result<Tag> tag = readTag(begin);
        if (!tag)
            return fail(tag.error());
        const bool isAboutAValue = tag->sigil == 0 || isOneOf(tag->sigil, "&{");
        const TextRange taken = isAboutAValue ? tag->range : withLineIfAlone(tag->range);
        addText(taken.begin);
        if (m_sections.empty() && tag->sigil == 0)
            m_tokens.push_back({Token::Kind::Name, tag->range, withDottedIndexes(tag->content)});
        else if (m_sections.empty())
            m_tokens.push_back({Token::Kind::Dropped, tag->range});
        m_done = taken.end;
        if (const Result<> obeyed = obey(*tag); !obeyed)
            return fail(obeyed.error());
    }
    if (!m_sections.empty()) {
        return fail("tag-section"_L1,
                    Tr::tr("This tag opens a section that is never closed. Remove the # or ^."),
                    m_sections.back().range);
    }
    addText(std::ssize(m_text));
    return std::move(m_tokens);
}

Result<Tag> Tokenizer::readTag(size_t begin) const
{
    Tag tag;
    size_t at = std::min(m_text.find_first_not_of(" \t\r\n", begin + m_open.size()), m_text.size());
    if (at < m_text.size() && isOneOf(m_text[at], "#^/>{&=!"))
        tag.sigil = m_text[at++];

    size_t contentEnd = nowhere;
    if (tag.sigil == '=')
        contentEnd = m_text.find('=', at);
    else
        contentEnd =
            m_text.find(tag.sigil == '{' ? '}' + std::string(m_close) : std::string(m_close), at);
    const size_t close = m_text.find(m_close, contentEnd);
    if (close == nowhere) {
        return fail("tag-unclosed"_L1,
                    Tr::tr("This tag is never closed. End it with %>, or split the <% if it is "
                           "meant as text, as in '<''%'."),
                    TextRange{qsizetype(begin), qsizetype(begin + m_open.size())});
    }
    tag.content = trimLikeServer(m_text.substr(at, contentEnd - at));
    tag.range = {qsizetype(begin), qsizetype(close + m_close.size())};
    return tag;
}

Result<> Tokenizer::obey(const Tag &tag)
{
    if (tag.sigil == '#' || tag.sigil == '^') {
        m_sections.push_back(tag);
    } else if (tag.sigil == '/') {
        if (m_sections.empty() || m_sections.back().content != tag.content)
            return fail("tag-section"_L1,
                        Tr::tr("This tag closes a section that is not open. Remove it."),
                        tag.range);
        m_sections.pop_back();
    } else if (tag.sigil == '=') {
        const size_t gap = tag.content.find_first_of(" \t\r\n");
        if (gap == nowhere)
            return fail("tag-delimiters"_L1, Tr::tr("A tag cannot start with =. Remove it."),
                        tag.range);
        m_open = tag.content.substr(0, gap);
        m_close = trimmed(tag.content.substr(gap));
        m_close = m_close.substr(0, m_close.find_first_of(" \t\r\n"));
    }
    return {};
}

TextRange Tokenizer::withLineIfAlone(TextRange tag) const
{
    qsizetype begin = tag.begin;
    while (begin > m_done && isBlank(m_text[begin - 1]))
        --begin;
    const qsizetype end = skipBlanks(m_text, tag.end);
    const bool isAlone =
        (begin == 0 || m_text[begin - 1] == '\n') && m_text.substr(end).starts_with('\n');
    return isAlone ? TextRange{begin, end + 1} : tag;
}

void Tokenizer::addText(qsizetype end)
{
    if (m_sections.empty() && end > m_done)
        m_tokens.push_back({Token::Kind::Text, {m_done, end}});
}

} // namespace

Result<std::vector<Token>> tokenize(std::string_view text)
{
    return Tokenizer(text).run();
}

std::string spellTag(std::string_view name)
{
    return "<% " + std::string(name) + " %>";
}

std::string_view trimLikeServer(std::string_view text)
{
    static constexpr std::string_view spaces[] = {" ",      "\n",     "\t",     "\r",
                                                  "\v",     "\f",     "\u00A0", "\u2028",
                                                  "\u2029", "\u202F", "\u3000", "\uFEFF"};
    for (size_t before = nowhere; text.size() < before && !text.empty();) {
        before = text.size();
        if (isVisibleAscii(text.front()) && isVisibleAscii(text.back()))
            break;
        for (const std::string_view space : spaces) {
            if (text.starts_with(space))
                text.remove_prefix(space.size());
            if (text.ends_with(space))
                text.remove_suffix(space.size());
        }
    }
    return text;
}

} // namespace jobsmith::openpai
