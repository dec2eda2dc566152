#pragma once

#include <QList>
#include <QString>

#include <string>
#include <string_view>

namespace jobsmith {

// What a terminal would leave of one line of output. Each line starts in the plain style.

struct TextStyle
{
    static constexpr int usual = -1;
    static constexpr int rgbFlag = 1 << 24;

    int color = usual; ///< One of the 256 of a terminal, or `rgbFlag` with a value.
    int background = usual;
    bool isBold = false;
    bool isFaint = false;
    bool isUnderlined = false;

    bool operator==(const TextStyle &) const = default;
};

struct StyledText
{
    struct Change
    {
        qsizetype position;
        TextStyle style;
    };

    QString text;
    QList<Change> changes;
};

/// `line` without what carriage returns have overwritten.
std::string_view lastStateOf(std::string_view line);
/// Replaces the content of `plain` with `text`, less its escape sequences.
void stripEscapes(std::string_view text, std::string &plain);
/// Invalid UTF-8 and control characters become visible signs.
StyledText styledTextOf(std::string_view line);

} // namespace jobsmith
