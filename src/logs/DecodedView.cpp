#include "logs/DecodedView.h"

#include <algorithm>
#include <charconv>
#include <optional>

namespace jobsmith {
namespace {

using Escapes = DecodedView::Escapes;

constexpr char colorCodeStart = '\x1b';
constexpr size_t longestEscape = 32;

/// What a text starts with.
struct Decoded
{
    size_t size = 0; ///< Nothing if it is no escape; past the text if it is cut off.
    QByteArray bytes = {};
};

constexpr size_t cutOff = nowhere;

std::string_view firstBytesOf(Escapes escapes)
{
    using namespace std::string_view_literals;
    return std::array{""sv, "%"sv, "\\"sv, "&"sv, "\r\n"sv}.at(size_t(escapes));
}

std::optional<char32_t> numberIn(std::string_view digits, int base)
{
    quint32 number = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number, base);
    return error == std::errc() && end == digits.end() ? std::optional<char32_t>(number)
                                                       : std::nullopt;
}

QByteArray utf8Of(char32_t character)
{
    return QString::fromUcs4(&character, 1).toUtf8();
}

/// An escape of `size` bytes, whose digits follow a prefix.
Decoded decodeNumber(std::string_view text, size_t prefix, size_t size, int base, bool isByte)
{
    const std::string_view digits = text.substr(prefix, size - prefix);
    const std::optional<char32_t> number = numberIn(digits, base);
    if (text.size() < size)
        return {number || digits.empty() ? cutOff : 0};
    if (!number)
        return {};
    return {size, isByte ? QByteArray(1, char(*number)) : utf8Of(*number)};
}

Decoded decodeUtf16(std::string_view text)
{
    constexpr size_t size = 6;
    const char32_t high = numberIn(text.substr(2, 4), 16).value_or(0);
    if (!QChar::isHighSurrogate(high))
        return decodeNumber(text, 2, size, 16, false);
    if (text.size() < 2 * size)
        return {contains(text, "\n") ? 0 : cutOff};
    const char32_t low = numberIn(text.substr(size + 2, 4), 16).value_or(0);
    return QChar::isLowSurrogate(low) ? Decoded{2 * size, utf8Of(QChar::surrogateToUcs4(high, low))}
                                      : Decoded();
}

Decoded decodeBackslash(std::string_view text)
{
    if (text.size() < 2)
        return {cutOff};
    const char kind = text[1];
    if (kind == 'u')
        return decodeUtf16(text);
    if (kind == 'U')
        return decodeNumber(text, 2, 10, 16, false);
    if (kind == 'x')
        return decodeNumber(text, 2, 4, 16, true);
    if (isDigit(kind))
        return decodeNumber(text, 1, 4, 8, true);
    const size_t control = std::string_view("nrtbf").find(kind);
    return {2, QByteArray(1, control == nowhere ? kind : "\n\r\t\b\f"[control])};
}

Decoded decodeEntity(std::string_view text)
{
    const size_t end = text.substr(0, longestEscape).find_first_of("; \n\r");
    if (end == nowhere)
        return {text.size() < longestEscape ? cutOff : 0};
    const std::string_view name = text.substr(1, end - 1);
    std::optional<char32_t> character;
    if (name.starts_with('#'))
        character =
            name.starts_with("#x") ? numberIn(name.substr(2), 16) : numberIn(name.substr(1), 10);
    for (const auto &[known, meaning] :
         {std::pair("amp", U'&'), {"lt", U'<'}, {"gt", U'>'}, {"quot", U'"'}, {"apos", U'\''}}) {
        if (name == known)
            character = meaning;
    }
    return character && text[end] == ';' ? Decoded{end + 1, utf8Of(*character)} : Decoded();
}

Decoded decodeColorCode(std::string_view text)
{
    if (text.size() > 1 && !isOneOf(text[1], "[("))
        return {};
    const size_t last = text.substr(0, 2 * longestEscape).find_first_not_of("0123456789;:?", 2);
    if (last == nowhere)
        return {text.size() < 2 * longestEscape ? cutOff : 0};
    return {last + 1};
}

Decoded decode(std::string_view text)
{
    switch (text.front()) {
    case colorCodeStart:
        return decodeColorCode(text);
    case '%':
        return decodeNumber(text, 1, 3, 16, true);
    case '\\':
        return decodeBackslash(text);
    case '&':
        return decodeEntity(text);
    default:
        return {1};
    }
}

} // namespace

DecodedView::DecodedView(std::string_view source, Escapes escapes)
{
    std::array<bool, 256> startsEscape = {};
    for (const char c : std::string(firstBytesOf(escapes)) + colorCodeStart)
        startsEscape.at(uchar(c)) = true;

    m_text.reserve(std::ssize(source));
    for (std::string_view rest = source; !rest.empty();) {
        const auto *next =
            std::ranges::find_if(rest, [&](char c) { return startsEscape[uchar(c)]; });
        m_text.append(rest.data(), next - rest.data());
        rest.remove_prefix(next - rest.data());
        const Decoded decoded = rest.empty() ? Decoded{cutOff} : decode(rest);
        if (decoded.size == cutOff)
            return;
        if (decoded.size > 0) {
            const qsizetype at = rest.data() - source.data();
            m_replacements.push_back({{m_text.size(), m_text.size() + decoded.bytes.size()},
                                      {at, at + qsizetype(decoded.size)}});
            m_text += decoded.bytes;
        } else {
            m_text += rest.front();
        }
        rest.remove_prefix(std::max<size_t>(decoded.size, 1));
    }
}

bool DecodedView::applies(std::string_view source, Escapes escapes)
{
    return escapes == Escapes::None || std::ranges::any_of(firstBytesOf(escapes), [source](char c) {
               return source.find(c) != nowhere;
           });
}

TextRange DecodedView::sourceOf(TextRange range) const
{
    const auto sourceOfByte = [this](qsizetype offset) {
        const auto after = std::ranges::upper_bound(
            m_replacements, offset, {}, [](const Replacement &each) { return each.text.begin; });
        const Replacement last = after == m_replacements.begin() ? Replacement() : *(after - 1);
        const qsizetype plain = last.source.end + offset - last.text.end;
        return offset < last.text.end ? last.source : TextRange{plain, plain + 1};
    };
    const qsizetype begin = sourceOfByte(range.begin).begin;
    return {begin, range.size() == 0 ? begin : sourceOfByte(range.end - 1).end};
}

} // namespace jobsmith
