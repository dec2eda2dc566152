#pragma once

#include "job/Diagnostic.h"
#include "job/Job.h"
#include "yaml/Tree.h"

namespace jobsmith::openpai {

/// Reads the job of a file, and runs every check on the way.
Job readJob(const yaml::Tree &tree, Report &report);

} // namespace jobsmith::openpai
