#include "formats/openpai/DeploymentEditing.h"

#include "core/Spelling.h"
#include "formats/openpai/EditSteps.h"
#include "formats/openpai/Fields.h"
#include "formats/yamlfile/CommandList.h"
#include "yaml/Splicer.h"

namespace jobsmith::openpai {

using yaml::Edit;
using yaml::Node;
using yaml::Path;
using yaml::Tree;

Result<Tree> setDeployedCommands(const Outline &outline, const SetField &edit)
{
    const Tree &tree = outline.tree();
    const Path path = pathOf(outline, edit.field);
    if (edit.text.trimmed().isEmpty()) {
        if (tree.root().at(path.parent()).entries.size() > 1 || !tree.root().at(path).exists())
            return without(tree, path);
        return applyAll(tree,
                        undeployEdits(outline, std::string(outline.role(edit.field.role).key.text),
                                      &outline.deployment()));
    }

    std::vector<Edit> edits;
    if (!outline.deployment().exists()) {
        const Node &all = tree.root()["deployments"];
        const QString name = freeName(u"default"_s, [&](const QString &candidate) {
            return itemWith(all, "name", candidate.toStdString()).exists();
        });
        edits = {Edit::insert({"deployments"}, std::ssize(all.items),
                              {yaml::Value::stringMap({{"name", name}})}),
                 Edit::set({"defaults", "deployment"}, yaml::Value::string(name))};
    }
    std::ranges::move(commandEdits(tree, path, edit.text), std::back_inserter(edits));
    return applyAll(tree, edits);
}

std::vector<Edit> undeployEdits(const Outline &outline, const std::string &role, const Node *only)
{
    std::vector<Edit> edits;
    const auto deployments = outline.root()["deployments"].items;
    qsizetype left = std::ssize(deployments);
    for (qsizetype i = left - 1; i >= 0; --i) {
        const Node &roles = (*deployments[i])["taskRoles"];
        if (!roles.findEntry(role) || (only && deployments[i] != only))
            continue;
        if (roles.entries.size() > 1) {
            edits.push_back(Edit::remove({"deployments", i, "taskRoles", role}));
            continue;
        }
        edits.push_back(Edit::remove(--left == 0 ? Path{"deployments"} : Path{"deployments", i}));
        if (deployments[i] == &outline.deployment())
            edits.push_back(Edit::remove(outline.root()["defaults"].entries.size() == 1
                                             ? Path{"defaults"}
                                             : Path{"defaults", "deployment"}));
    }
    return edits;
}

} // namespace jobsmith::openpai
