#pragma once

#include "job/Fit.h"

namespace jobsmith {

/// The verdict on a cluster that places each task on a node by its labels, taints and amounts.
Fit fitOnNodes(const Job &job, const Capacity &capacity, qsizetype jobIndex);

} // namespace jobsmith
