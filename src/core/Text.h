#pragma once

// Job text is UTF-8 without a byte order mark, and every offset into it counts bytes.

#include <QByteArray>
#include <QString>

#include <algorithm>
#include <string_view>

namespace jobsmith {

using namespace Qt::StringLiterals;

/// What a search of a std::string_view returns when it finds nothing.
constexpr size_t nowhere = std::string_view::npos;

/// The bytes from `begin` up to, but not including, `end`.
struct TextRange
{
    qsizetype begin = 0;
    qsizetype end = 0;

    qsizetype size() const { return end - begin; }
    bool operator==(const TextRange &) const = default;
};

inline std::string_view viewOf(const QByteArray &bytes)
{
    return {bytes.constData(), size_t(bytes.size())};
}

inline std::string_view slice(std::string_view text, TextRange range)
{
    return text.substr(range.begin, range.size());
}

inline QByteArray toBytes(std::string_view text)
{
    return {text.data(), std::ssize(text)};
}

inline QString toQString(std::string_view utf8)
{
    return QString::fromUtf8(utf8.data(), std::ssize(utf8));
}

constexpr bool contains(std::string_view text, std::string_view part)
{
    return text.find(part) != nowhere;
}

constexpr bool isOneOf(char c, std::string_view characters)
{
    // For a few characters, this is several times faster than find(), which calls memchr.
    return std::ranges::find(characters, c) != characters.end();
}

constexpr bool containsAnyOf(std::string_view text, std::string_view characters)
{
    return std::ranges::any_of(text, [characters](char c) { return isOneOf(c, characters); });
}

constexpr bool isBlank(char c)
{
    return c == ' ' || c == '\t';
}

constexpr bool isLineBreak(char c)
{
    return c == '\n' || c == '\r';
}

constexpr bool isSpace(char c)
{
    return isBlank(c) || isLineBreak(c);
}

constexpr bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

constexpr bool isWordCharacter(char c)
{
    return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

/// Whether `c` is the second or a later byte of a UTF-8 character.
constexpr bool isContinuationByte(char c)
{
    return (static_cast<unsigned char>(c) & 0xC0) == 0x80;
}

constexpr std::string_view trimmed(std::string_view text)
{
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isSpace(text.back()))
        text.remove_suffix(1);
    return text;
}

} // namespace jobsmith
