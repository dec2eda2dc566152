#include "ui/logs/LogStyle.h"

#include "ui/controls/Theme.h"

namespace jobsmith {

using namespace Qt::StringLiterals;

namespace {

QColor terminalColor(int code)
{
    if ((code & TextStyle::rgbFlag) != 0)
        return QColor::fromRgb(QRgb(code));
    if (code < 16) {
        const std::array colors{colorOf(Tone::Muted),   colorOf(Tone::Error),
                                colorOf(Tone::Success), colorOf(Tone::Warning),
                                colorOf(Tone::Accent),  seriesColor(3),
                                seriesColor(4),         colorOf(Tone::Text)};
        return colors.at(code % 8);
    }
    if (const int grey = 8 + 10 * (code - 232); code >= 232)
        return {grey, grey, grey};
    const auto level = [cube = code - 16](int divisor) {
        return cube / divisor % 6 == 0 ? 0 : 55 + 40 * (cube / divisor % 6);
    };
    return {level(36), level(6), level(1)};
}

QTextCharFormat formatOf(const TextStyle &style)
{
    QTextCharFormat format;
    if (style.color != TextStyle::usual) {
        // The program does not know the colour of the paper.
        const QColor color = terminalColor(style.color).toHsl();
        const bool isOnDark = colorOf(Tone::Surface).lightnessF() < 0.5F;
        format.setForeground(QColor::fromHslF(
            color.hslHueF(), color.hslSaturationF(),
            isOnDark ? std::max(color.lightnessF(), 0.6F)
                     : std::min(color.lightnessF(), style.color < 16 ? 1 : 0.35F)));
    } else if (style.isFaint) {
        format.setForeground(colorOf(Tone::Muted));
    }
    if (style.background != TextStyle::usual) {
        QColor paper = terminalColor(style.background);
        paper.setAlphaF(0.25F);
        format.setBackground(paper);
    }
    format.setFontWeight(style.isBold ? QFont::Bold : QFont::Normal);
    format.setFontUnderline(style.isUnderlined);
    return format;
}

} // namespace

QList<QTextLayout::FormatRange> formatsOf(const StyledText &line, qsizetype begin, qsizetype end)
{
    constexpr int yellow = 3;
    if (line.text.startsWith("[jobsmith] "_L1))
        return {{0, int(end - begin), formatOf({.color = yellow, .isBold = true})}};
    QList<QTextLayout::FormatRange> formats;
    auto change = std::ranges::upper_bound(line.changes, begin, {}, &StyledText::Change::position);
    for (change -= change == line.changes.begin() ? 0 : 1;
         change != line.changes.end() && change->position < end; ++change) {
        const qsizetype from = std::max(change->position, begin);
        const qsizetype to =
            change + 1 == line.changes.end() ? end : std::min(change[1].position, end);
        formats.append({int(from - begin), int(to - from), formatOf(change->style)});
    }
    return formats;
}

} // namespace jobsmith
