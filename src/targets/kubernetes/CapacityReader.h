#pragma once

#include "job/Capacity.h"
#include "targets/kubernetes/Api.h"

namespace jobsmith::kubernetes {

/// What the user may not list becomes the capacity's blind spot, and is no failure.
void askForCapacity(const Api &api, bool usesVolcano, const Callback<Capacity> &done);

} // namespace jobsmith::kubernetes
