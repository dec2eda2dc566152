#pragma once

#include "targets/Cluster.h"
#include "targets/kubernetes/Api.h"
#include "targets/kubernetes/Pods.h"

namespace jobsmith::kubernetes {

// What a cluster keeps of a job besides its state.

/// Kubernetes drops events after an hour, and attempts with their pods.
void askForHistory(const Api &api, const JobId &id, int jobAttempt, const QList<TaskPod> &pods,
                   const Callback<RunHistory> &done);

/// The job as a manifest that can be submitted again, without what the cluster has added.
[[nodiscard]] Result<QByteArray> manifestOf(const WorkloadKind &kind, QJsonObject job);

/// The values of the Secrets that were sent with the job, in the spellings that a log may have.
void askForSecrets(const Api &api, const JobId &id, const QJsonObject &job,
                   const Callback<QByteArrayList> &done);

} // namespace jobsmith::kubernetes
