#pragma once

#include <string_view>

namespace jobsmith::yaml {

enum class ScalarType { Null, Boolean, Number, Timestamp, String };

/// What an unquoted scalar means. `number` holds a number, or 0 or 1 for a boolean.
struct TypedScalar
{
    ScalarType type = ScalarType::String;
    double number = 0;
};

/// Types unquoted scalars the way one YAML library does; no two libraries quite agree.
using Dialect = TypedScalar (*)(std::string_view plain);

/// js-yaml 3, OpenPAI's reader: `yes` and `08` are text, `010` is 8 and `1:30` is 90.
TypedScalar jsYaml3(std::string_view plain);

/// The reader of kubectl: `yes` and `n` are booleans and `010` is 8, but `1:30` and dates are text.
TypedScalar goYaml(std::string_view plain);

/// PyYAML, Valohai's reader: `yes` is a boolean and `1:30` is 90, but `n` and `1e-5` are text.
TypedScalar pyYaml(std::string_view plain);

/// Whether YAML 1.1, YAML 1.2 or a known reader's mix of them takes `plain` for anything but text.
bool someDialectRetypes(std::string_view plain);

} // namespace jobsmith::yaml
