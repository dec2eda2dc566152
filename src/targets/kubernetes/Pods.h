#pragma once

#include "runs/Run.h"
#include "targets/kubernetes/JobId.h"

namespace jobsmith::kubernetes {

/// One pod of a job, as one of its tasks.
struct TaskPod
{
    QJsonObject pod;
    TaskStatus status; ///< Its retries count earlier pods and restarts of the container alike.
    int restarts = 0;

    /// The status of the first container, whose log is the task's.
    QJsonObject container() const;
    /// The container's `terminated` state, or else its last one; empty if it has never ended.
    QJsonObject termination() const;
    bool hasStarted() const;
    /// The earliest start of the container that is still known; unset if it has had none.
    QDateTime startTime() const;
    /// Why it has ended, as in "OOMKilled" or "Evicted".
    QString reason() const;
};

/// Every task that a job should have, all waiting. For a converted job they have the original's
/// roles.
QList<TaskStatus> plannedTasks(const WorkloadKind &kind, const QJsonObject &job);
/// Those of `pods` that belong to the job, the oldest first. With the tasks as they were `earlier`
/// in this attempt of the job, a pod keeps its number when those before it are deleted.
QList<TaskPod> taskPodsOf(const WorkloadKind &kind, const QJsonObject &job, QList<QJsonObject> pods,
                          const QList<TaskStatus> &earlier = {});
/// The status of a pod's first container.
QJsonObject mainContainerOf(const QJsonObject &pod);

} // namespace jobsmith::kubernetes
