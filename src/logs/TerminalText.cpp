#include "logs/TerminalText.h"

#include "core/Text.h"

#include <charconv>
#include <span>

namespace jobsmith {
namespace {

constexpr char escapeByte = '\x1b';

/// The size of the sequence that `text` starts with.
size_t escapeSize(std::string_view text)
{
    const auto skip = [text](size_t at, char low, char high) {
        while (at < text.size() && text[at] >= low && text[at] <= high)
            ++at;
        return std::min(at + 1, text.size());
    };
    if (text.starts_with("\x1b["))
        return skip(2, ' ', '?');
    // A title or a link. One that never ends must not hide the line.
    if (const size_t end = text.starts_with("\x1b]") ? text.find_first_of("\a\x1b", 2) : nowhere;
        end != nowhere)
        return std::min(end + (text[end] == '\a' ? 1 : 2), text.size());
    return skip(1, ' ', '/');
}

/// Calls `onText` and `onEscape` for the parts of `text`, in their order.
void splitAtEscapes(std::string_view text, auto onText, auto onEscape)
{
    while (!text.empty()) {
        const bool isEscape = text.front() == escapeByte;
        const std::string_view part =
            text.substr(0, isEscape ? escapeSize(text) : text.find(escapeByte));
        if (isEscape)
            onEscape(part);
        else
            onText(part);
        text.remove_prefix(part.size());
    }
}

std::vector<int> codesOf(std::string_view parameters)
{
    std::vector<int> codes;
    for (size_t at = 0; at <= parameters.size();) {
        const size_t end = std::min(parameters.find_first_of(";:", at), parameters.size());
        std::from_chars(parameters.data() + at, parameters.data() + end, codes.emplace_back());
        at = end + 1;
    }
    return codes;
}

/// Takes `5;N` or `2;R;G;B` off the front of `codes`.
int takeColor(std::span<const int> &codes)
{
    const size_t needed = !codes.empty() && codes[0] == 2 ? 4 : 2;
    const std::span<const int> own = codes.first(std::min(needed, codes.size()));
    codes = codes.subspan(own.size());
    if (own.size() < needed)
        return TextStyle::usual;
    return needed == 2
               ? own[1] & 255
               : TextStyle::rgbFlag | (own[1] & 255) << 16 | (own[2] & 255) << 8 | (own[3] & 255);
}

TextStyle restyled(TextStyle style, std::span<const int> codes)
{
    while (!codes.empty()) {
        const int code = codes.front();
        codes = codes.subspan(1);
        const int tens = code / 10;
        int &color = tens == 3 || tens == 9 ? style.color : style.background;
        if (code == 0)
            style = {};
        else if (code == 1 || code == 2 || code == 22)
            std::tie(style.isBold, style.isFaint) = std::pair(code == 1, code == 2);
        else if (code == 4 || code == 24)
            style.isUnderlined = code == 4;
        else if (code == 38 || code == 48)
            color = takeColor(codes);
        else if (tens == 3 || tens == 4)
            color = code % 10 == 9 ? TextStyle::usual : code % 10;
        else if (tens == 9 || tens == 10)
            color = 8 + code % 10 % 8;
    }
    return style;
}

void appendVisibly(StyledText &line, const QString &text)
{
    constexpr char16_t controlPictures = 0x2400;
    for (const QChar c : text) {
        if (c == u'\b')
            line.text.chop(1);
        else if (c < u' ' && c != u'\t')
            line.text += QChar(controlPictures + c.unicode());
        else
            line.text += c == QChar::LineSeparator || c == QChar::ParagraphSeparator ? u'␤' : c;
    }
    for (auto last = line.changes.rbegin();
         last != line.changes.rend() && last->position > line.text.size(); ++last)
        last->position = line.text.size();
}

} // namespace

std::string_view lastStateOf(std::string_view line)
{
    while (!line.empty()) {
        // Keras moves back over its bar before it returns the carriage.
        line = line.substr(0, line.find_last_not_of("\n\r\b") + 1);
        const size_t start = line.rfind('\r') + 1;
        bool hasText = start == 0;
        if (!hasText)
            splitAtEscapes(
                line.substr(start), [&](std::string_view) { hasText = true; },
                [](std::string_view) {});
        if (hasText)
            return line.substr(start);
        line = line.substr(0, start);
    }
    return line;
}

void stripEscapes(std::string_view text, std::string &plain)
{
    plain.clear();
    splitAtEscapes(text, [&](std::string_view part) { plain += part; }, [](std::string_view) {});
}

StyledText styledTextOf(std::string_view line)
{
    StyledText result;
    TextStyle style;
    splitAtEscapes(
        lastStateOf(line), [&](std::string_view part) { appendVisibly(result, toQString(part)); },
        [&](std::string_view sequence) {
            if (!sequence.starts_with("\x1b[") || !sequence.ends_with('m'))
                return;
            style = restyled(style, codesOf(sequence.substr(2, sequence.size() - 3)));
            if (!result.changes.isEmpty() && result.changes.last().position == result.text.size())
                result.changes.removeLast();
            result.changes.append({result.text.size(), style});
        });
    return result;
}

} // namespace jobsmith
