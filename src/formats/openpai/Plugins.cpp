#include "formats/openpai/Plugins.h"

#include "core/Spelling.h"
#include "core/Tr.h"

#include <algorithm>

namespace jobsmith::openpai {
namespace {

using yaml::Node;

/// The name of the runtime plugin behind a prerequisite; empty if there is none.
std::string_view pluginOf(const Node &prerequisite)
{
    const std::string_view name = prerequisite["plugin"].text;
    return name.starts_with(pluginsKey) && name.size() > pluginsKey.size()
               ? name.substr(pluginsKey.size() + 1)
               : "";
}

bool appliesTo(const Node &plugin, const RoleNode &role)
{
    const Node &only = plugin["taskroles"];
    return !only.isList() || std::ranges::count(only.items, role.key.text, &Node::text) > 0;
}

} // namespace

void addHooks(const Outline &outline, const RoleNode &node, ScriptRenderer &renderer, Role &role)
{
    const auto addPlugin = [&](const Node &plugin, const Node &parameters) {
        const bool mayFail = plugin["failurePolicy"].text == "ignore";
        QStringList before;
        QStringList after;
        const auto add = [&](QStringList &scripts, const Node &commands) {
            if (!commands.items.empty())
                scripts.append(renderer.pluginScript(node, commands));
        };
        for (const Node *callback : parameters["callbacks"].items) {
            if ((*callback)["event"].text == "taskStarts")
                add(before, (*callback)["commands"]);
            else if ((*callback)["event"].text == "taskSucceeds")
                add(after, (*callback)["commands"]);
        }
        add(before, parameters["preCommands"]);
        add(after, parameters["postCommands"]);
        if (!before.isEmpty())
            role.preHooks.append({before.join(u'\n'), mayFail});
        if (!after.isEmpty())
            role.postHooks.prepend({after.join(u'\n'), mayFail});
    };

    for (const Node *name : node.body["prerequisites"].items) {
        if (const Node &prerequisite = outline.prerequisite({}, name->text);
            pluginOf(prerequisite) == "cmd")
            addPlugin(prerequisite, prerequisite);
    }
    for (const Node *plugin : outline.root()["extras"][pluginsKey].items) {
        if ((*plugin)["plugin"].text == "cmd" && appliesTo(*plugin, node))
            addPlugin(*plugin, (*plugin)["parameters"]);
    }
}

QStringList checkPlugins(const Outline &outline, Report &report)
{
    static const QStringList known{u"cmd"_s, u"git"_s, u"ssh"_s, u"teamwise_storage"_s,
                                   u"tensorboard"_s};
    QStringList needCluster;
    const auto check = [&](const QString &name, TextRange range) {
        if (!known.contains(name)) {
            report.warn(
                "unknown-plugin"_L1,
                Tr::tr("The runtime has no plugin \"%1\", so tasks fail before they start. %2")
                    .arg(name,
                         didYouMean(name, known, Tr::tr("Use one of: %1.").arg(known.join(u", ")))),
                range);
        }
        if (name != "cmd"_L1)
            needCluster.append(Tr::tr("the %1 plugin").arg(name));
    };

    for (const Node *plugin : outline.root()["extras"][pluginsKey].items) {
        const Node &name = (*plugin)["plugin"];
        check(name.string(), name.exists() ? name.range : plugin->range);
    }
    for (const Node *prerequisite : outline.root()["prerequisites"].items) {
        if (const std::string_view name = pluginOf(*prerequisite); !name.empty())
            check(toQString(name), (*prerequisite)["plugin"].range);
    }
    needCluster.removeDuplicates();
    return needCluster;
}

} // namespace jobsmith::openpai
