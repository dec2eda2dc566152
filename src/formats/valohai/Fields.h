#pragma once

#include "formats/valohai/Steps.h"

namespace jobsmith::valohai {

// Which fields a step has, and where each lives in the file.

const QList<FieldSpec> &fieldSpecs();
const FieldSpec *specOf(Field field);

/// For a field with entries: that of the list which holds them.
yaml::Path listPath(const Step &step, Field field);
/// For an entry that is not there, where it would be added.
yaml::Path pathOf(const Step &step, const FieldRef &field);

QString fieldText(const yaml::Tree &tree, const FieldRef &field);
QStringList fieldKeys(const yaml::Tree &tree, const FieldRef &field);
QList<Choice> fieldChoices(const yaml::Tree &tree, const FieldRef &field);
std::optional<FieldRef> fieldAt(const yaml::Tree &tree, qsizetype offset);

} // namespace jobsmith::valohai
