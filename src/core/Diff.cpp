#include "core/Diff.h"

#include "core/Lines.h"
#include "core/Splice.h"

namespace jobsmith {
namespace {

QByteArray marked(char sign, std::string_view text)
{
    QByteArray lines;
    for (const std::string_view line : splitLines(text))
        lines += sign + toBytes(line.substr(0, line.find_first_of("\r\n"))) + '\n';
    return lines;
}

} // namespace

QByteArray lineDiff(const QByteArray &before, const QByteArray &after)
{
    const std::string_view old = viewOf(before);
    const Splices splices = difference(before, after);
    LineCounter counter(old);
    QByteArray diff;
    for (qsizetype next = 0; next < splices.size();) {
        // All splices that touch the same lines make one group.
        TextRange lines{lineStart(old, splices[next].range.begin), 0};
        Splices group;
        for (; next < splices.size() && (group.isEmpty() || splices[next].range.begin < lines.end);
             ++next) {
            const auto &[range, text] = splices[next];
            const bool isOfWholeLines = range.begin == lineStart(old, range.begin)
                                        && range.end == lineStart(old, range.end)
                                        && (text.isEmpty() || isLineBreak(text.back()));
            lines.end = isOfWholeLines ? range.end : nextLineStart(old, range.end);
            group.append({{range.begin - lines.begin, range.end - lines.begin}, text});
        }
        const QByteArray changed = spliced(toBytes(slice(old, lines)), group);
        // A line that is put before one of the same indentation makes a splice within that one.
        std::string_view fresh = viewOf(changed);
        if (const std::string_view kept = slice(old, lines);
            fresh.ends_with('\n' + std::string(kept))) {
            fresh.remove_suffix(kept.size());
            lines.end = lines.begin;
        }
        diff += "@@ " + QByteArray::number(counter.at(lines.begin).line) + '\n'
                + marked('-', slice(old, lines)) + marked('+', fresh);
    }
    return diff;
}

} // namespace jobsmith
