#pragma once

#include "formats/Format.h"

namespace jobsmith::test {

/// A format that is no YAML: a shell script with lines such as `#TOY cpu=2`, whose variables that
/// start with SECRET_ are its secrets.
const Format &toyFormat();

} // namespace jobsmith::test
