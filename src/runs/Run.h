#pragma once

#include "core/Text.h"

#include <QDateTime>
#include <QList>

#include <optional>

namespace jobsmith {

/// The states of runs and tasks on every target. Losing contact means Unknown, never Failed.
enum class RunState { Waiting, Running, Stopping, Succeeded, Failed, Stopped, Unknown };

/// As stored and as the CLI prints it; never translated.
QString stateName(RunState state);
RunState stateFromName(const QString &name);

struct TaskStatus
{
    QString role;
    qint64 index = 0; ///< Within the role.
    RunState state = RunState::Waiting;
    std::optional<int> exitCode = {};
    int retries = 0;

    QString label() const { return u"%1 %2"_s.arg(role, QString::number(index)); }
    bool operator==(const TaskStatus &) const = default;
};

/// One submission of a job, and what is known of it.
struct Run
{
    QString id;
    QString name;
    QString target;
    RunState state = RunState::Waiting;
    std::optional<int> exitCode = {}; ///< The program's own.
    QString message = {};             ///< Why it is in this state, where that needs saying.
    int retries = 0;
    QDateTime submitted = {};
    QDateTime finished = {}; ///< Set once nothing more will be learnt.

    QString isolation = {}; ///< Of a run on this computer.
    QString workFolder = {};

    QList<TaskStatus> tasks = {};

    bool isFinished() const { return finished.isValid(); }
    bool operator==(const Run &) const = default;

    /// Short, and unique with a probability that is as good as certain.
    static QString newId();
};

} // namespace jobsmith
