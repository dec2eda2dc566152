#pragma once

#include "targets/Target.h"
#include "targets/openpai/Api.h"

namespace jobsmith::openpai {

/// Fails with `name-taken`, and a free name as the suggestion, if the job's name has been used.
void requireFreeName(const Api &api, const JobFile &file, const Callback<> &done);

/// Sends a job whose name was free just now, once. If the reply does not say whether it was
/// accepted, this looks the job up; `unconfirmedCode` means that this did not tell either.
void deliver(const Api &api, const Plan &plan, const Callback<> &done);

} // namespace jobsmith::openpai
