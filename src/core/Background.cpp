#include "core/Background.h"

#include <QCoreApplication>

#include <mutex>

namespace jobsmith {

QThreadPool &backgroundPool()
{
    static QThreadPool pool;
    // The pool is drained before the application ends, since its work may use SQL drivers and the
    // like.
    static std::once_flag once;
    std::call_once(once, qAddPostRoutine, [] { pool.waitForDone(); });
    return pool;
}

} // namespace jobsmith
