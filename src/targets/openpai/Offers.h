#pragma once

// What a cluster offers to those who write a job.

#include "targets/Cluster.h"
#include "targets/openpai/Api.h"

namespace jobsmith::openpai {

void askForStorages(const Api &api, const Callback<QList<Storage>> &done);

/// Yields none if the cluster has no marketplace.
void askForTemplates(const Api &api, const Callback<QList<Template>> &done);

} // namespace jobsmith::openpai
