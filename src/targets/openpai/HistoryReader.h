#pragma once

#include "targets/Cluster.h"
#include "targets/openpai/Api.h"

namespace jobsmith::openpai {

/// Asks for a job's events and attempts. Each earlier attempt costs a request, so only the last
/// ten of the job, and those of ten tasks, are read.
void askForHistory(const Api &api, const QString &jobId, const Callback<RunHistory> &done);

} // namespace jobsmith::openpai
