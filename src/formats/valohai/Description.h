#pragma once

#include "formats/yamlfile/Schema.h"

namespace jobsmith::valohai {

/// Describes the whole file, which is a list.
const schema::Rule &description();

} // namespace jobsmith::valohai
