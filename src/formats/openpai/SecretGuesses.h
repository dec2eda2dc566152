#pragma once

#include "formats/Format.h"

namespace jobsmith::openpai {

/// Finds secrets and registry passwords by the look of each line, in text that is not valid YAML.
QList<Secret> guessSecrets(std::string_view text);

} // namespace jobsmith::openpai
