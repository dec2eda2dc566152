#pragma once

#include "job/Capacity.h"
#include "targets/openpai/Api.h"

namespace jobsmith::openpai {

/// Asks for the user's virtual clusters, their use, their SKUs and the nodes.
void askForCapacity(const Api &api, const Capacity &before, const Callback<Capacity> &done);

} // namespace jobsmith::openpai
