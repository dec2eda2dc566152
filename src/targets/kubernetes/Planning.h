#pragma once

#include "targets/Target.h"
#include "targets/kubernetes/Payload.h"

namespace jobsmith::kubernetes {

/// `manifest` is the submission's job as Kubernetes takes it, and `place` says where it goes.
Plan planOf(const Submission &submission, const Conversion &manifest,
            const Payload::Choices &choices, const QString &place);

/// Exactly what that plan sends.
Payload payloadOf(const Plan &plan);

} // namespace jobsmith::kubernetes
