#include "core/Background.h"

#include <QCoreApplication>

#include <mutex>

namespace jobsmith {

QThreadPool &backgroundPool()
{
    static QThreadPool pool;
    // As for Qt's own pool: work may use what goes with the application, such as SQL drivers.
    static std::once_flag once;
    std::call_once(once, qAddPostRoutine, [] { pool.waitForDone(); });
    return pool;
}

} // namespace jobsmith
