#pragma once

#include "cli/Session.h"

namespace jobsmith::cli {

// What the user is told and asked between a plan and its submission.

void tellOf(const Plan &plan);
/// Tells of a plan that needs review, and fails unless the user agrees to its question.
[[nodiscard]] Result<> review(const Session &session, const Plan &plan);
/// A cluster takes a job that can never start, and lets it wait for ever. If the user objects,
/// this ends the session instead of calling `next`.
void warnOfFit(Session &session, Target &target, const Job &job, const std::function<void()> &next);

} // namespace jobsmith::cli
