#pragma once

#include <QStringList>

namespace jobsmith::local {

/// A control group below this process's own, which limits the memory of one task, swap included.
/// It is removed with this object, once its processes have ended.
class MemoryGroup
{
public:
    static bool canBeMade();

    explicit MemoryGroup(qint64 megabytes);
    ~MemoryGroup();
    Q_DISABLE_COPY_MOVE(MemoryGroup)

    /// Moves the calling process into it. It is safe between fork and exec.
    void join() const;
    /// Whether the kernel has killed a process for passing the limit.
    bool hasKilled() const;

private:
    QString m_folder;
    QByteArray m_membersFile;
};

/// The arguments that make a scope of systemd-run limit memory in the same way.
QStringList scopeArguments(qint64 megabytes);

} // namespace jobsmith::local
