#pragma once

#include "core/Result.h"

#include <QFile>

#include <sys/types.h>

namespace jobsmith::local {

/// Shows that a run's supervisor is alive. The kernel drops the lock with the process, so neither
/// a restart nor a process id that is used again can fool it.
class SupervisorLock
{
public:
    /// Holds the lock for as long as this object lives.
    [[nodiscard]] Result<> acquire(const QString &runFolder);

    /// Never call this in the holder: closing any handle of the file would drop its lock.
    static std::optional<pid_t> holder(const QString &runFolder);

private:
    QFile m_file;
};

} // namespace jobsmith::local
