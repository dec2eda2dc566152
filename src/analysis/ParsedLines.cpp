#include "analysis/ParsedLines.h"

#include "core/Lines.h"
#include "logs/TerminalText.h"

namespace jobsmith {

ParsedLines::ParsedLines(std::string_view log, TextRange part)
{
    const bool hasEscapes = contains(slice(log, part), "\x1b") || contains(slice(log, part), "\b");
    constexpr qsizetype bytesOfAShortReading = 12;
    m_readings.reserve(part.size() / bytesOfAShortReading);
    for (qsizetype begin = part.begin; begin < part.end;) {
        const qsizetype end = lineEnd(log, begin);
        const qsizetype next = nextLineStart(log, end);
        std::string_view text = slice(log, {begin, end});
        if (hasEscapes) {
            stripEscapes(lastStateOf(text), m_strippedTexts.emplace_back());
            text = m_strippedTexts.back();
        }
        const size_t first = m_readings.size();
        appendReadingsIn(text, m_readings);
        const bool isOverwritten = slice(log, {end, next}) == "\r" && next < std::ssize(log);
        m_lines.push_back({text, isOverwritten, first, m_readings.size() - first});
        begin = next;
    }
}

} // namespace jobsmith
