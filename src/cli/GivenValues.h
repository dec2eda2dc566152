#pragma once

#include "cli/Session.h"

namespace jobsmith::cli {

/// Applies --param and --input.
[[nodiscard]] Result<Submission> withGivenValues(const Session &session, Submission submission);

QList<Parameter> valueParameters();

} // namespace jobsmith::cli
