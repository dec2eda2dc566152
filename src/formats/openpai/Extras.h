#pragma once

#include "formats/yamlfile/Schema.h"

namespace jobsmith::openpai {

/// What the scheduler and the runtime read under `extras`. The server's validator checks none of
/// it.
schema::Rule extras();

QList<Choice> roleChoices(const yaml::Node &root);

} // namespace jobsmith::openpai
