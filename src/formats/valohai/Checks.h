#pragma once

#include "formats/valohai/Steps.h"
#include "job/Diagnostic.h"

namespace jobsmith::valohai {

/// An error is what Valohai's linter refuses. Those of pipelines, tasks and endpoints are asides.
void checkFile(const yaml::Tree &tree, Report &report);

} // namespace jobsmith::valohai
