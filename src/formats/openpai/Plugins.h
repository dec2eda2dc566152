#pragma once

#include "formats/openpai/ScriptRenderer.h"
#include "job/Job.h"

namespace jobsmith::openpai {

/// Gives `role` the hooks of the `cmd` plugins that apply to it, its prerequisites' first.
void addHooks(const Outline &outline, const RoleNode &node, ScriptRenderer &renderer, Role &role);

/// Warns of plugins that the runtime does not have, and returns those that need a cluster.
QStringList checkPlugins(const Outline &outline, Report &report);

} // namespace jobsmith::openpai
