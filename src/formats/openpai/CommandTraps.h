#pragma once

#include "job/Diagnostic.h"
#include "yaml/Tree.h"

namespace jobsmith::openpai {

/// Warns where the shell would get something other than what a list of commands seems to say.
void warnOfCommandTraps(const yaml::Tree &tree, const yaml::Node &commands,
                        const std::optional<FieldRef> &field, Report &report);

/// Looks at all that is written within `value`. `name` is that of the value, if it has one.
void warnOfKeyLikeText(const yaml::Tree &tree, const yaml::Node &value, std::string_view name,
                       const std::optional<FieldRef> &field, Report &report);

} // namespace jobsmith::openpai
