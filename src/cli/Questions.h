#pragma once

#include "cli/Session.h"

namespace jobsmith::cli {

/// Applies --param and --input. On a terminal it then asks for the inputs that `target` lacks.
[[nodiscard]] Result<Submission> withGivenValues(const Session &session, const Target &target,
                                                 Submission submission);

QList<Parameter> valueParameters();

} // namespace jobsmith::cli
