#pragma once

#include "core/Splice.h"

namespace jobsmith {

/// The steps that lead from one version of a text to the next. It holds only what changed.
class UndoHistory
{
public:
    /// Records a step, and forgets those that were undone. The texts must differ.
    void push(const QByteArray &before, const QByteArray &after);
    /// Forgets the last step, so that a longer one can take its place.
    void dropLast();

    bool canUndo() const { return m_done > 0; }
    bool canRedo() const { return m_done < m_steps.size(); }
    QByteArray undo(const QByteArray &current);
    QByteArray redo(const QByteArray &current);

private:
    struct Change
    {
        Splices forward;
        Splices backward;
    };

    QList<Change> m_steps;
    qsizetype m_done = 0;
};

} // namespace jobsmith
