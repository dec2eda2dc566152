#include "document/UndoHistory.h"

namespace jobsmith {

void UndoHistory::push(const QByteArray &before, const QByteArray &after)
{
    const Splices forward{coveringSplice(viewOf(before), viewOf(after))};
    m_steps.resize(m_done++);
    m_steps.append({forward, inverted(before, forward)});
}

void UndoHistory::dropLast()
{
    m_steps.resize(--m_done);
}

QByteArray UndoHistory::undo(const QByteArray &current)
{
    return spliced(current, m_steps.at(--m_done).backward);
}

QByteArray UndoHistory::redo(const QByteArray &current)
{
    return spliced(current, m_steps.at(m_done++).forward);
}

} // namespace jobsmith
