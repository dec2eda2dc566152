#include "core/Splice.h"

#include "core/Lines.h"

#include <algorithm>
#include <span>

namespace jobsmith {
namespace {

using LineSpan = std::span<const std::string_view>;

/// How many lines to skip on each side until both agree again. The search is bounded; past the
/// bound, all that is left counts as one change.
std::pair<size_t, size_t> linesToNextMatch(LineSpan before, LineSpan after)
{
    constexpr size_t farthest = 200;
    for (size_t distance = 1; distance <= farthest; ++distance) {
        for (size_t removed = 0; removed <= distance && removed < before.size(); ++removed) {
            const size_t added = distance - removed;
            if (added < after.size() && before[removed] == after[added])
                return {removed, added};
        }
    }
    return {before.size(), after.size()};
}

/// Takes `count` lines off the front of `lines` and returns them as one text.
std::string_view take(LineSpan &lines, size_t count)
{
    if (count == 0)
        return {};
    const std::string_view taken(lines.front().begin(), lines[count - 1].end());
    lines = lines.subspan(count);
    return taken;
}

} // namespace

QByteArray spliced(const QByteArray &text, const Splices &splices)
{
    QByteArray result;
    result.reserve(text.size());
    qsizetype copied = 0;
    for (const Splice &splice : splices) {
        Q_ASSERT(splice.range.begin >= copied && splice.range.end <= text.size());
        result.append(text.constData() + copied, splice.range.begin - copied).append(splice.text);
        copied = splice.range.end;
    }
    return result.append(text.constData() + copied, text.size() - copied);
}

Splices inverted(const QByteArray &text, const Splices &splices)
{
    Splices result;
    qsizetype shift = 0;
    for (const auto &[range, inserted] : splices) {
        const qsizetype begin = range.begin + shift;
        result.append({{begin, begin + inserted.size()}, text.sliced(range.begin, range.size())});
        shift += inserted.size() - range.size();
    }
    return result;
}

Splice coveringSplice(std::string_view before, std::string_view after)
{
    qsizetype prefix = std::ranges::mismatch(before, after).in1 - before.begin();
    while (prefix > 0 && prefix < std::ssize(before) && isContinuationByte(before[prefix]))
        --prefix;
    before.remove_prefix(prefix);
    after.remove_prefix(prefix);

    qsizetype suffix =
        std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first
        - before.rbegin();
    while (suffix > 0 && isContinuationByte(before[before.size() - suffix]))
        --suffix;
    after.remove_suffix(suffix);
    return {{prefix, prefix + std::ssize(before) - suffix}, toBytes(after)};
}

Splices difference(const QByteArray &before, const QByteArray &after)
{
    if (before == after)
        return {};
    const Splice covering = coveringSplice(viewOf(before), viewOf(after));
    const auto oldLines = splitLines(slice(viewOf(before), covering.range));
    const auto newLines = splitLines(viewOf(covering.text));

    Splices splices;
    LineSpan oldRest(oldLines);
    LineSpan newRest(newLines);
    qsizetype offset = covering.range.begin;
    while (!oldRest.empty() || !newRest.empty()) {
        if (!oldRest.empty() && !newRest.empty() && oldRest.front() == newRest.front()) {
            offset += std::ssize(take(oldRest, 1));
            take(newRest, 1);
            continue;
        }
        const auto [removedCount, addedCount] = linesToNextMatch(oldRest, newRest);
        const std::string_view removed = take(oldRest, removedCount);
        const Splice change = coveringSplice(removed, take(newRest, addedCount));
        splices.append({{offset + change.range.begin, offset + change.range.end}, change.text});
        offset += std::ssize(removed);
    }
    return splices;
}

} // namespace jobsmith
