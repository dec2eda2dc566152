#include "targets/local/CoreQueue.h"

#include <fcntl.h>

namespace jobsmith::local {

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace {

/// The bytes before it stand for cores, and those after it for moments of arrival.
constexpr qint64 startOfLine = 1 << 20;

struct flock byteLock(short type, qint64 start, qint64 length)
{
    return {.l_type = type, .l_whence = SEEK_SET, .l_start = start, .l_len = length};
}

} // namespace

CoreQueue::CoreQueue(const QString &dataFolder, int cores, int wanted, QObject *parent)
    : QObject(parent)
    , m_file(dataFolder + "/cores.lock"_L1)
    , m_cores(std::max(cores, 1))
    , m_wanted(std::clamp(wanted, 1, m_cores))
    , m_place(startOfLine + std::chrono::steady_clock::now().time_since_epoch() / 1ns)
{
    // Where there are no locks, it is better to run than to wait for ever.
    if (m_file.open(QIODevice::ReadWrite) && !setLock(F_RDLCK, m_place, 1))
        m_file.close();
    connect(&m_timer, &QTimer::timeout, this, &CoreQueue::wait);
}

bool CoreQueue::setLock(short type, qint64 start, qint64 length)
{
    const struct flock lock = byteLock(type, start, length);
    return ::fcntl(m_file.handle(), F_OFD_SETLK, &lock) == 0;
}

bool CoreQueue::tryToTake()
{
    if (!m_file.isOpen())
        return m_takeRest();
    struct flock ahead = byteLock(F_WRLCK, startOfLine, m_place - startOfLine);
    if (::fcntl(m_file.handle(), F_OFD_GETLK, &ahead) == 0 && ahead.l_type != F_UNLCK)
        return false;
    int held = 0;
    for (int core = 0; core < m_cores && held < m_wanted; ++core)
        held += setLock(F_WRLCK, core, 1) ? 1 : 0;
    if (held < m_wanted || !m_takeRest()) {
        setLock(F_UNLCK, 0, m_cores);
        return false;
    }
    setLock(F_UNLCK, m_place, 1);
    return true;
}

void CoreQueue::wait()
{
    if (!tryToTake())
        return m_timer.start(400ms);
    m_timer.stop();
    emit taken();
}

} // namespace jobsmith::local
