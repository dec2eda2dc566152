#pragma once

#include "formats/kubernetes/WorkloadKind.h"
#include "targets/kubernetes/Api.h"

namespace jobsmith::kubernetes {

/// The kinds of workload that are built in, or whose definitions the cluster has.
void findServedKinds(const Api &api, const Callback<QList<const WorkloadKind *>> &done);

} // namespace jobsmith::kubernetes
