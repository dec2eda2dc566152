#pragma once

#include "formats/Format.h"

namespace jobsmith::openpai {

/// All values under `secrets`, and registry passwords that are written out.
QList<Secret> findSecrets(const yaml::Tree &tree);

/// Warns of secrets that a cluster would change, or show to its other users.
void warnOfSecretTraps(const yaml::Tree &tree, Report &report);

} // namespace jobsmith::openpai
