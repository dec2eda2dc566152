#pragma once

// Which fields a job has, and where each lives in the file.

#include "formats/openpai/Outline.h"

namespace jobsmith::openpai {

/// What the form and `set` call a threshold that is turned off.
constexpr QLatin1StringView never("never");

const QList<FieldSpec> &fieldSpecs();
const FieldSpec &specOf(Field field);

/// For a role's name, the path of the role; for a prerequisite, that of its name in the role; for
/// a field with entries and no key, that of all entries. A plugin or deployment that is missing
/// has the index at which it would be added.
yaml::Path pathOf(const Outline &outline, const FieldRef &field);

/// The type of the prerequisite behind a field; empty if there is none.
std::string_view prerequisiteType(Field field);

} // namespace jobsmith::openpai
