#pragma once

#include "formats/Import.h"

namespace jobsmith::openpai::v1 {

/// Turns OpenPAI's old JSON jobs into version 2 of the job protocol.
const Importer &importer();

} // namespace jobsmith::openpai::v1
