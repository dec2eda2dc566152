#pragma once

#include "formats/openpai/ScriptRenderer.h"
#include "job/Job.h"

namespace jobsmith::openpai {

/// The `cmd` plugins of a job, which run commands before and after those of its roles.
class CommandPlugins
{
public:
    CommandPlugins(const Outline &outline, ScriptRenderer &renderer);

    /// Gives `role` the hooks that apply to it, its prerequisites' first. Call it once for each.
    void addHooks(const RoleNode &node, Role &role);

private:
    using InOrder = std::map<qsizetype, const yaml::Node *>;

    void addHooksOf(const yaml::Node &plugin, const yaml::Node &parameters, const RoleNode &node,
                    Role &role);

    const Outline &m_outline;
    ScriptRenderer &m_renderer;
    InOrder m_forAllRoles;
    std::map<std::string_view, InOrder> m_byRole;
};

/// Warns of settings with which SSH or TensorBoard would not work.
void warnOfPluginSettings(const Outline &outline, Report &report);

/// Warns of plugins that the runtime does not have, and returns those that need a cluster.
QList<Loss> checkPlugins(const Outline &outline, Report &report);

} // namespace jobsmith::openpai
