#include "targets/local/SupervisorLock.h"

#include "core/Tr.h"

#include <fcntl.h>

namespace jobsmith::local {
namespace {

QString lockPath(const QString &runFolder)
{
    return runFolder + "/supervisor.lock"_L1;
}

struct flock wholeFile()
{
    struct flock lock = {};
    lock.l_type = F_WRLCK;
    return lock;
}

} // namespace

Result<> SupervisorLock::acquire(const QString &runFolder)
{
    m_file.setFileName(lockPath(runFolder));
    const struct flock lock = wholeFile();
    if (m_file.open(QIODevice::WriteOnly) && ::fcntl(m_file.handle(), F_SETLK, &lock) == 0)
        return {};
    return fail("lock"_L1,
                Tr::tr("Cannot lock %1: %2.").arg(m_file.fileName(), qt_error_string(errno)));
}

std::optional<pid_t> SupervisorLock::holder(const QString &runFolder)
{
    QFile file(lockPath(runFolder));
    struct flock lock = wholeFile();
    if (!file.open(QIODevice::ReadOnly) || ::fcntl(file.handle(), F_GETLK, &lock) != 0
        || lock.l_type == F_UNLCK)
        return std::nullopt;
    return lock.l_pid;
}

} // namespace jobsmith::local
