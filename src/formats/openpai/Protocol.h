#pragma once

#include "formats/yamlfile/Schema.h"

namespace jobsmith::openpai {

/// What the server's validator accepts of version 2 of the job protocol.
const schema::Rule &protocol();

/// Role names and port labels, which become parts of variable names.
const schema::Pattern &identifierPattern();

} // namespace jobsmith::openpai
