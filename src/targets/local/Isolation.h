#pragma once

#include "job/Job.h"

namespace jobsmith::local {

enum class Isolation { Container, Sandbox, None };

/// As `--isolation` and the run history spell it.
QString isolationName(Isolation isolation);
std::optional<Isolation> isolationFromName(const QString &name);

struct CommandLine
{
    QString program;
    QStringList arguments;
};

/// What a task's surroundings depend on.
struct TaskPlace
{
    QString name; ///< Unique on this computer.
    Role role;
    QString workFolder;         ///< On the host; empty for a container that has none.
    bool isUsersFolder = false; ///< Chosen by the user, rather than made for the task.
    QStringList privateFolders; ///< Jobsmith's own, which no task may see.

    /// A cluster's default, unless the role says otherwise.
    qint64 shmMB() const { return role.shmMB > 0 ? std::min<qint64>(*role.shmMB, 1 << 30) : 512; }
};

} // namespace jobsmith::local
