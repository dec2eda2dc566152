#pragma once

#include "formats/Schema.h"

namespace jobsmith::schema {

/// Holds a tree to the description of its format.
void check(const yaml::Node &root, const Rule &rule, Report &report);

/// Where to point at an entry's value: at the value if it is a short one, or else at its key.
TextRange placeOf(const yaml::Entry &entry);

} // namespace jobsmith::schema
