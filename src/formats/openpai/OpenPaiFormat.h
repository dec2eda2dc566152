#pragma once

#include "formats/Format.h"

namespace jobsmith::openpai {

/// Version 2 of OpenPAI's job protocol.
const Format &format();

} // namespace jobsmith::openpai
