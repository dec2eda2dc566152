#pragma once

// What the form shows of a file. Format explains each of these.

#include "formats/openpai/Outline.h"

namespace jobsmith::openpai {

QString fieldText(const Outline &outline, const FieldRef &field);
QStringList fieldKeys(const Outline &outline, const FieldRef &field);
QList<Choice> fieldChoices(const Outline &outline, const FieldRef &field);
std::optional<TextRange> fieldRange(const Outline &outline, const FieldRef &field);
std::optional<FieldRef> fieldAt(const Outline &outline, qsizetype offset);

/// The one that holds the value of `field`; absent if it is not that kind of field, or not set.
const yaml::Node &prerequisiteOf(const Outline &outline, const FieldRef &field);
/// A prerequisite's addresses, one on each line.
QString addressesOf(const yaml::Node &prerequisite);
/// Whether an image's login is left over from another registry, and must not be offered to its own.
bool hasForeignLogin(const yaml::Node &image);
/// The secret that a value consists of, if it is just a tag; otherwise empty.
QString secretNamedBy(const yaml::Node &value);

} // namespace jobsmith::openpai
