#pragma once

#include "formats/Runtime.h"

namespace jobsmith::openpai {

/// What OpenPAI's runtime does inside each task's container.
const Runtime &runtime();

} // namespace jobsmith::openpai
