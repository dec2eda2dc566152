#include "core/Lines.h"

namespace jobsmith {

qsizetype lineStart(std::string_view text, qsizetype offset)
{
    while (offset > 0 && !isLineBreak(text[offset - 1]))
        --offset;
    return offset;
}

qsizetype lineEnd(std::string_view text, qsizetype offset)
{
    while (offset < std::ssize(text) && !isLineBreak(text[offset]))
        ++offset;
    return offset;
}

qsizetype nextLineStart(std::string_view text, qsizetype offset)
{
    const qsizetype end = lineEnd(text, offset);
    if (end == std::ssize(text))
        return end;
    return end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
}

qsizetype skipBlanks(std::string_view text, qsizetype offset)
{
    while (offset < std::ssize(text) && isBlank(text[offset]))
        ++offset;
    return offset;
}

std::string_view lineBreakNear(std::string_view text, qsizetype offset)
{
    qsizetype end = lineEnd(text, offset);
    if (end == std::ssize(text))
        end = lineEnd(text, 0);
    if (end == std::ssize(text))
        return "\n";
    return slice(text, {end, nextLineStart(text, end)});
}

std::vector<std::string_view> splitLines(std::string_view text)
{
    std::vector<std::string_view> lines;
    for (qsizetype begin = 0; begin < std::ssize(text);) {
        const qsizetype end = nextLineStart(text, begin);
        lines.push_back(slice(text, {begin, end}));
        begin = end;
    }
    return lines;
}

LineCounter::LineCounter(std::string_view text)
    : m_text(text)
{
}

LineColumn LineCounter::at(qsizetype offset)
{
    if (offset < m_offset) {
        m_offset = 0;
        m_place = {};
    }
    for (const qsizetype end = qMin<qsizetype>(offset, std::ssize(m_text)); m_offset < end;
         ++m_offset) {
        const char c = m_text[m_offset];
        if (c == '\n' || (c == '\r' && !m_text.substr(m_offset).starts_with("\r\n")))
            m_place = {m_place.line + 1, 1};
        else if (!isContinuationByte(c))
            ++m_place.column;
    }
    return m_place;
}

} // namespace jobsmith
