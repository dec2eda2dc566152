#include "targets/local/GpuHold.h"

#include "core/Text.h"

#include <fcntl.h>

namespace jobsmith::local {

GpuHold::GpuHold(const QString &dataFolder, QStringList all, qsizetype wanted)
    : m_file(dataFolder + "/gpus.lock"_L1)
    , m_all(std::move(all))
    , m_wanted(std::min(wanted, m_all.size()))
{
    // Where there are no locks, it is better to run than to wait for ever.
    if (m_wanted > 0 && m_file.open(QIODevice::ReadWrite) && !setLock(F_UNLCK, 0, 0))
        m_file.close();
}

bool GpuHold::setLock(short type, qint64 start, qint64 length)
{
    const struct flock lock = {
        .l_type = type, .l_whence = SEEK_SET, .l_start = start, .l_len = length};
    return ::fcntl(m_file.handle(), F_OFD_SETLK, &lock) == 0;
}

bool GpuHold::tryToTake()
{
    if (!m_file.isOpen())
        return true;
    for (const QString &id : std::as_const(m_all)) {
        // An id may also be a UUID, and each run may have been given another choice of them.
        if (m_held.size() < m_wanted && setLock(F_WRLCK, qChecksum(id.toUtf8()), 1))
            m_held << id;
    }
    if (m_held.size() == m_wanted)
        return true;
    m_held.clear();
    setLock(F_UNLCK, 0, 0);
    return false;
}

QStringList GpuHold::ids() const
{
    return m_held.isEmpty() ? m_all.first(m_wanted) : m_held;
}

} // namespace jobsmith::local
