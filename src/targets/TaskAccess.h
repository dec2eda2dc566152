#pragma once

// The ways into a task that runs on a cluster. Each is empty where there is none.

#include "job/Job.h"
#include "runs/Run.h"
#include "settings/SshKeys.h"

#include <QUrl>

namespace jobsmith {

/// It names the user's own key if the job has the public half of one.
QString sshCommand(const Job &job, const TaskStatus &task, const QList<SshKey> &ownKeys);

/// TensorBoard's address: that of the plugin, or else of a task's port that is labelled
/// tensorboard.
QUrl tensorBoardAddress(const Job &job, const Run &run);

} // namespace jobsmith
