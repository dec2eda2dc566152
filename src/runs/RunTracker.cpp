#include "runs/RunTracker.h"

using namespace std::chrono_literals;

namespace jobsmith {

RunTracker::RunTracker(RunStore &store, Refresher refresh, QObject *parent)
    : QObject(parent)
    , m_store(store)
    , m_refresh(std::move(refresh))
{
    connect(&m_timer, &QTimer::timeout, this, &RunTracker::poll);
}

void RunTracker::poll()
{
    for (const Run &run : std::as_const(m_unfinished))
        m_refresh(run);

    const Result<RunStore::Changes> changes = m_store.changesSince(m_revision);
    if (const QString problem = changes ? QString() : changes.error().message; problem != m_problem)
        emit problemChanged(m_problem = problem);
    if (changes && !changes->runs.isEmpty()) {
        m_revision = changes->revision;
        for (const Run &run : changes->runs) {
            if (run.isFinished() || !run.remoteId.isEmpty())
                m_unfinished.remove(run.id);
            else
                m_unfinished.insert(run.id, run);
        }
        emit runsChanged(changes->runs);
    }
    m_timer.start(m_unfinished.isEmpty() ? 1s : 200ms);
}

} // namespace jobsmith
