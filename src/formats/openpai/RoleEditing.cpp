#include "formats/openpai/RoleEditing.h"

#include "core/Spelling.h"
#include "core/Tr.h"
#include "formats/openpai/DeploymentEditing.h"
#include "formats/openpai/EditSteps.h"
#include "formats/openpai/Protocol.h"
#include "yaml/Splicer.h"

#include <QRegularExpression>

namespace jobsmith::openpai {
namespace {

using yaml::Edit;
using yaml::Node;
using yaml::Path;
using yaml::Tree;
using yaml::Value;

/// The items of plugins' `taskroles` lists that name a role, the last first.
std::vector<Path> pluginMentions(const Node &root, std::string_view role)
{
    std::vector<Path> paths;
    const auto plugins = root["extras"][pluginsKey].items;
    for (qsizetype plugin = 0; plugin < std::ssize(plugins); ++plugin) {
        const auto names = (*plugins[plugin])["taskroles"].items;
        for (qsizetype item = std::ssize(names) - 1; item >= 0; --item) {
            if (names[item]->text == role)
                paths.push_back({"extras", std::string(pluginsKey), plugin, "taskroles", item});
        }
    }
    return paths;
}

/// The maps that have an entry for a role, under its name.
std::vector<Path> mapsByRole(const Node &root)
{
    std::vector<Path> maps{{"taskRoles"}, hivedRoles()};
    for (qsizetype i = 0; i < std::ssize(root["deployments"].items); ++i)
        maps.push_back({"deployments", i, "taskRoles"});
    return maps;
}

} // namespace

QRegularExpression roleInVariables(const QString &role, const QStringList &others)
{
    QString name = QRegularExpression::escape(role);
    // The variables of a role "ps_1" start like those of the second task of "ps".
    for (const QString &other : others) {
        if (other.startsWith(role + u'_'))
            name.prepend(uR"((?!%1_[\d$]))"_s.arg(QRegularExpression::escape(other)));
    }
    return QRegularExpression(
        uR"(\bPAI_(?:(?:HOST_IP_|PORT_LIST_|)\K%1(?=_[\d$%{"'])|TASK_ROLE_\K%1(?=_HOST_LIST\b))"
        uR"(|(?:TASK_ROLE_TASK_COUNT|RESOURCE|MIN_(?:FAILED|SUCCEEDED)_TASK_COUNT)_\K%1\b))"_s.arg(
            name));
}

Result<Tree> addRole(const Outline &outline)
{
    const QStringList taken = outline.roleNames();
    const QString name = freeName(u"worker"_s, taken);
    const QString image = taken.isEmpty() ? outline.prerequisiteNames("dockerimage").value(0)
                                          : outline.role(0).body["dockerImage"].string();
    const Value role = Value::map({
        {"instances", Value::integer(1)},
        {"dockerImage", Value::string(image)},
        {"resourcePerInstance", Value::map({{"gpu", Value::integer(0)},
                                            {"cpu", Value::integer(1)},
                                            {"memoryMB", Value::integer(1024)}})},
        {"commands",
         Value::list({Value::string(u"echo \"Hello from $PAI_CURRENT_TASK_ROLE_NAME\""_s)})},
    });
    return yaml::apply(outline.tree(), Edit::set({"taskRoles", name.toStdString()}, role));
}

Result<Tree> duplicateRole(const Outline &outline, qsizetype index)
{
    static const QRegularExpression number(u"[0-9]+$"_s);
    const Node &root = outline.root();
    const std::string_view original = outline.role(index).key.text;
    const QString name = freeName(toQString(original).remove(number), outline.roleNames());
    std::vector<Edit> edits;
    for (const Path &map : mapsByRole(root)) {
        if (const Node &entry = root.at(map)[original]; entry.exists())
            edits.push_back(
                Edit::set(map / name.toStdString(), Value::duplicate(outline.tree(), entry)));
    }
    for (const Path &path : pluginMentions(root, original))
        edits.push_back(Edit::insert(path.parent(), std::get<qsizetype>(path.back()) + 1,
                                     {Value::string(name)}));
    return applyAll(outline.tree(), edits);
}

Result<Tree> removeRole(const Outline &outline, qsizetype index)
{
    if (outline.roleCount() == 1)
        return fail("last-role"_L1,
                    Tr::tr("A job needs at least one role. Add another before removing this one."));
    const Node &root = outline.root();
    const std::string name(outline.role(index).key.text);
    std::vector<Edit> edits{Edit::removeWithComments({"taskRoles", name})};
    if (const Node &hived = root.at(hivedRoles()); hived.findEntry(name)) {
        // The server refuses an empty map here.
        edits.push_back(
            Edit::remove(hived.entries.size() > 1 ? hivedRoles() / name : hivedRoles()));
    }
    for (const Path &path : pluginMentions(root, name))
        edits.push_back(Edit::remove(path));

    std::ranges::move(undeployEdits(outline, name), std::back_inserter(edits));
    return applyAll(outline.tree(), edits);
}

Result<Tree> renameRole(const Outline &outline, qsizetype index, const QString &name)
{
    const std::string from(outline.role(index).key.text);
    const std::string to = name.toStdString();
    if (from == to)
        return outline.tree();
    if (!identifierPattern().matches(to))
        return fail("bad-name"_L1,
                    Tr::tr("That is not a valid role name. %1").arg(identifierPattern().advice));

    const Node &root = outline.root();
    std::vector<Edit> edits;
    for (const Path &map : mapsByRole(root)) {
        if (root.at(map).findEntry(from))
            edits.push_back(Edit::rename(map / from, to));
    }
    for (const Path &path : pluginMentions(root, from))
        edits.push_back(Edit::set(path, Value::string(to)));
    return applyAll(outline.tree(), edits).and_then([&](const Tree &tree) {
        QStringList others = keysOf(tree.root()["taskRoles"]);
        others.removeOne(name);
        return replacedInValues(tree, "PAI_", roleInVariables(toQString(from), others), name);
    });
}

} // namespace jobsmith::openpai
