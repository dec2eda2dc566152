#pragma once

#include "formats/Runtime.h"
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

/// A folder of the host that a task sees at another path.
struct Mount
{
    QString source;
    QString target;
    bool isReadOnly = false;
};

/// What a task's surroundings depend on.
struct TaskPlace
{
    QString name; ///< Unique on this computer.
    Role role;
    Launch launch;
    QString workFolder;         ///< On the host; empty for a container that has none.
    bool isUsersFolder = false; ///< Chosen by the user, rather than made for the task.
    QStringList privateFolders; ///< Jobsmith's own, which no task may see.

    QList<Mount> mounts = {};
};

} // namespace jobsmith::local
