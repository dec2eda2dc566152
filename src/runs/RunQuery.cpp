#include "runs/RunQuery.h"

namespace jobsmith {

bool RunQuery::matches(const Run &run) const
{
    const auto holdsText = [this](const QString &whole) {
        return whole.contains(text, Qt::CaseInsensitive);
    };
    return (target.isEmpty() || run.target == target) && (isEveryones || !run.isForeign)
           && (!state || run.state == *state) && (queue.isEmpty() || run.queue == queue)
           && (text.isEmpty() || holdsText(run.name) || holdsText(run.user)
               || holdsText(run.queue));
}

} // namespace jobsmith
