#pragma once

#include "formats/openpai/v1/OldObject.h"
#include "yaml/Value.h"

namespace jobsmith::openpai::v1 {

/// A name that a cluster can start, and that is not among `taken`.
QString startableName(const QString &old, const QStringList &taken);

/// All of a role but its name, its command and its folders.
yaml::Value convertSettings(OldObject &role);

} // namespace jobsmith::openpai::v1
