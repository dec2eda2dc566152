#pragma once

#include "analysis/MetricLine.h"
#include "core/Text.h"

#include <deque>
#include <span>

namespace jobsmith {

/// The lines in a part of a log, each with the numbers that it names. That depends on no other
/// line, so several parts can be parsed at once.
class ParsedLines
{
public:
    struct Line
    {
        std::string_view text;      ///< Without escape sequences.
        bool isOverwritten = false; ///< A carriage return ends it, as it does a progress bar.
        size_t firstReading = 0;
        size_t readingCount = 0;
    };

    /// `part` must hold whole lines, and `log` must outlive this.
    ParsedLines(std::string_view log, TextRange part);
    Q_DISABLE_COPY_MOVE(ParsedLines)

    const std::vector<Line> &lines() const { return m_lines; }
    std::span<const Reading> readingsOf(const Line &line) const
    {
        return std::span(m_readings).subspan(line.firstReading, line.readingCount);
    }

private:
    std::vector<Line> m_lines;
    std::vector<Reading> m_readings;
    std::deque<std::string> m_strippedTexts; ///< Of the lines that had escape sequences.
};

} // namespace jobsmith
