#pragma once

#include "formats/openpai/v1/LenientJson.h"

#include <map>

namespace jobsmith::openpai::v1 {

/// Where in the new job each key, or role, of the old one went; by its offset in the old text.
using Destinations = std::map<qsizetype, yaml::Path>;

/// The text of `job`, with each comment of `old` above what it spoke of.
QByteArray withComments(const yaml::Tree &job, const LenientJson &old,
                        const Destinations &destinations);

} // namespace jobsmith::openpai::v1
