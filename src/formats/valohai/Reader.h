#pragma once

#include "formats/Format.h"
#include "formats/valohai/Steps.h"

namespace jobsmith::valohai {

/// Each step is a job with one role of the same name.
QList<Job> readJobs(const yaml::Tree &tree, Report &report);

/// `max`, or else `min`, of "cpu" or "memory"; absent without either.
const yaml::Node &amountOf(const Step &step, std::string_view resource);
/// Empty if the step asks for none.
QString acceleratorOf(const Step &step);

/// The addresses of inputs that have a password in them.
QList<Secret> findSecrets(const yaml::Tree &tree);
QList<Placeholder> placeholdersOf(const Step &step);

} // namespace jobsmith::valohai
