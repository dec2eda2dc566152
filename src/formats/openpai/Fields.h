#pragma once

// Which fields a job has, and where each lives in the file.

#include "formats/openpai/Outline.h"

#include <QList>

namespace jobsmith::openpai {

const QList<FieldSpec> &fieldSpecs();
const FieldSpec &specOf(Field field);

/// For a role's name, the path of the role; for its image, that of the prerequisite's name.
yaml::Path pathOf(const Outline &outline, const FieldRef &field);

std::optional<TextRange> fieldRange(const Outline &outline, const FieldRef &field);
QString fieldText(const Outline &outline, const FieldRef &field);

} // namespace jobsmith::openpai
