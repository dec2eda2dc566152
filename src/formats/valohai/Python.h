#pragma once

#include "core/Result.h"
#include "yaml/Node.h"

#include <QJsonValue>

namespace jobsmith::valohai {

// Valohai builds commands in Python, whose spellings they keep.

constexpr auto malformedCode = "malformed-template"_L1;

bool isFloat(const yaml::Node &value);
/// The text that Python's str() makes of the value that PyYAML reads.
QString printed(const yaml::Node &value);
/// The text that Python's str() makes of a list of such values.
QString printed(const QList<const yaml::Node *> &values);
/// As shlex.quote() does.
QString quotedWord(const QString &word);
QJsonValue jsonOf(const yaml::Node &value);

/// What the fields of a format string stand for.
struct FormatValues
{
    QString name;
    QString text;
    std::optional<double> number = {};
};

/// As str.format() does with `name`, `value` and `v`. It fails with `malformedCode` where Python
/// raises a ValueError, which Valohai passes over, and with another code for an unknown field.
[[nodiscard]] Result<QString> formatted(const QString &pattern, const FormatValues &values);

} // namespace jobsmith::valohai
