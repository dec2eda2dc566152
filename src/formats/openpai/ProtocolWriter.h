#pragma once

#include "formats/Conversion.h"

namespace jobsmith::openpai {

/// Writes a job of another format as a version 2 job.
[[nodiscard]] Result<Conversion> writeProtocol(const Original &original);

} // namespace jobsmith::openpai
