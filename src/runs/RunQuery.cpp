#include "runs/RunQuery.h"

namespace jobsmith {
namespace {

/// For a short text, this is several times faster than QString::contains().
bool containsInAnyCase(QStringView whole, QStringView part)
{
    const auto folded = [](QChar c) {
        if (c.unicode() >= 0x80)
            return c.toCaseFolded();
        return c >= u'A' && c <= u'Z' ? QChar(c.unicode() - u'A' + u'a') : c;
    };
    return !std::ranges::search(whole, part, {}, folded, folded).empty();
}

} // namespace

bool RunQuery::matches(const Run &run) const
{
    // A cluster searches by case, and a looser match here would show only some of its jobs.
    const Qt::CaseSensitivity usual =
        run.site() == Site::ThisComputer ? Qt::CaseInsensitive : Qt::CaseSensitive;
    // The filter asks this of every run at each key, and most runs have no note, user or queue.
    const auto holdsText = [&](const QString &whole, Qt::CaseSensitivity sensitivity) {
        return whole.size() >= text.size()
               && (sensitivity == Qt::CaseSensitive ? whole.contains(text)
                                                    : containsInAnyCase(whole, text));
    };
    return (target.isEmpty() || run.target == target) && (isEveryones || !run.isForeign)
           && (!state || run.state == *state) && (queue.isEmpty() || run.queue == queue)
           && (!isStarred || run.isStarred)
           && (text.isEmpty() || holdsText(run.name, usual)
               || holdsText(run.note, Qt::CaseInsensitive) || holdsText(run.user, usual)
               || holdsText(run.queue, usual) || run.id == text || run.jobId == text
               || run.sweep == text);
}

} // namespace jobsmith
