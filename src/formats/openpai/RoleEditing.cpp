#include "formats/openpai/RoleEditing.h"

#include "core/Splice.h"
#include "core/Tr.h"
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

void findInValues(const Tree &tree, const Node &node, const QRegularExpression &pattern,
                  const QByteArray &replacement, Splices &splices)
{
    for (const Node *child : node.children)
        findInValues(tree, *child, pattern, replacement, splices);
    if (!node.isString() || !contains(node.text, "PAI_"))
        return;
    // Latin-1 keeps offsets in bytes, and the pattern is ASCII.
    const QString source = QString::fromLatin1(toBytes(tree.source(node)));
    for (const QRegularExpressionMatch &match : pattern.globalMatch(source))
        splices.append(
            {{node.range.begin + match.capturedStart(), node.range.begin + match.capturedEnd()},
             replacement});
}

/// One word inside a variable's name needs no care for quoting, so the text is changed directly.
Result<Tree> renameInVariables(const Tree &tree, const QString &from, const QString &to)
{
    QString name = QRegularExpression::escape(from);
    // The variables of a role "ps_1" start like those of the second task of "ps".
    for (const QString &other : keysOf(tree.root()["taskRoles"])) {
        if (other != to && other.startsWith(from + u'_'))
            name.prepend(uR"((?!%1_[\d$]))"_s.arg(QRegularExpression::escape(other)));
    }
    const QRegularExpression pattern(
        uR"(\bPAI_(?:(?:HOST_IP_|PORT_LIST_|)\K%1(?=_[\d$%{])|TASK_ROLE_\K%1(?=_HOST_LIST\b))"
        uR"(|(?:TASK_ROLE_TASK_COUNT|RESOURCE|MIN_(?:FAILED|SUCCEEDED)_TASK_COUNT)_\K%1\b))"_s.arg(
            name));
    Splices splices;
    findInValues(tree, tree.root(), pattern, to.toUtf8(), splices);
    return splices.isEmpty() ? tree : Tree::parse(spliced(tree.text(), splices), tree.dialect());
}

} // namespace

Result<Tree> addRole(const Outline &outline)
{
    const QStringList taken = outline.roleNames();
    QString name = u"worker"_s;
    for (int number = 2; taken.contains(name); ++number)
        name = u"worker%1"_s.arg(number);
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

Result<Tree> removeRole(const Outline &outline, qsizetype index)
{
    if (outline.roleCount() == 1)
        return fail("last-role"_L1,
                    Tr::tr("A job needs at least one role. Add another before removing this one."));
    const Node &root = outline.root();
    const std::string name(outline.role(index).key.text);
    std::vector<Edit> edits{Edit::remove({"taskRoles", name})};
    if (const Node &hived = root.at(hivedRoles()); hived.findEntry(name)) {
        // The server refuses an empty map here.
        edits.push_back(
            Edit::remove(hived.entries.size() > 1 ? hivedRoles() / name : hivedRoles()));
    }
    for (const Path &path : pluginMentions(root, name))
        edits.push_back(Edit::remove(path));

    // The server refuses a deployment without roles, an empty list of them, and a dangling choice.
    const auto deployments = root["deployments"].items;
    qsizetype left = std::ssize(deployments);
    for (qsizetype i = left - 1; i >= 0; --i) {
        const Node &roles = (*deployments[i])["taskRoles"];
        if (!roles.findEntry(name))
            continue;
        if (roles.entries.size() > 1) {
            edits.push_back(Edit::remove({"deployments", i, "taskRoles", name}));
            continue;
        }
        edits.push_back(Edit::remove(--left == 0 ? Path{"deployments"} : Path{"deployments", i}));
        if (deployments[i] == &outline.deployment())
            edits.push_back(Edit::remove({"defaults", "deployment"}));
    }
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
    std::vector<Path> maps{{"taskRoles"}, hivedRoles()};
    for (qsizetype i = 0; i < std::ssize(root["deployments"].items); ++i)
        maps.push_back({"deployments", i, "taskRoles"});
    std::vector<Edit> edits;
    for (const Path &map : maps) {
        if (root.at(map).findEntry(from))
            edits.push_back(Edit::rename(map / from, to));
    }
    for (const Path &path : pluginMentions(root, from))
        edits.push_back(Edit::set(path, Value::string(to)));
    return applyAll(outline.tree(), edits).and_then([&](const Tree &tree) {
        return renameInVariables(tree, toQString(from), name);
    });
}

} // namespace jobsmith::openpai
