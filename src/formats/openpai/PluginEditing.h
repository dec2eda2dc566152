#pragma once

// The settings of the SSH and TensorBoard plugins.

#include "formats/openpai/Outline.h"

namespace jobsmith::openpai {

using ValueSetter = Result<yaml::Tree> (*)(const Outline &, const SetField &);

bool isOfPlugin(Field field);

/// Adds or removes the plugin as need be, and leaves a plain value within it to `setValue`.
[[nodiscard]] Result<yaml::Tree> setPluginField(const Outline &outline, const SetField &edit,
                                                ValueSetter setValue);

} // namespace jobsmith::openpai
