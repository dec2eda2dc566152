#pragma once

#include "core/Splice.h"

namespace jobsmith {

/// Comments out the lines that `selection` touches or, if all of them are comments, brings them
/// back.
Splices commentToggle(std::string_view text, TextRange selection);

} // namespace jobsmith
