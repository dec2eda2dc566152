#include "formats/openpai/Outline.h"

#include <QStringList>

namespace jobsmith::openpai {

using yaml::Node;

Outline::Outline(const yaml::Tree &tree)
    : m_tree(tree)
    , m_roles(tree.root()["taskRoles"])
{
    for (const Node *item : root()["prerequisites"].items) {
        if (const Node &name = (*item)["name"]; name.hasValue()) {
            m_prerequisites.try_emplace({(*item)["type"].text, name.text}, item);
            m_prerequisites.try_emplace({{}, name.text}, item);
        }
    }
    const Node &selected = root()["defaults"]["deployment"];
    for (const Node *item : root()["deployments"].items) {
        if (selected.isString() && (*item)["name"].text == selected.text && !m_deployment->exists())
            m_deployment = item;
    }
}

RoleNode Outline::role(qsizetype index) const
{
    const auto [key, value] = m_roles.entries[index];
    return {*key, *value, index};
}

QStringList Outline::roleNames() const
{
    return keysOf(m_roles);
}

const Node &Outline::prerequisite(std::string_view type, std::string_view name) const
{
    const auto found = m_prerequisites.find({type, name});
    return found == m_prerequisites.end() ? Node::absent() : *found->second;
}

QStringList Outline::prerequisiteNames(std::string_view type) const
{
    QStringList names;
    for (const auto &[key, node] : m_prerequisites) {
        if (key.first == type)
            names.append(toQString(key.second));
    }
    return names;
}

const Node &Outline::imageOf(const RoleNode &role) const
{
    return prerequisite("dockerimage", role.body["dockerImage"].text);
}

const Node &Outline::plugin(std::string_view name) const
{
    return itemWith(root()["extras"][pluginsKey], "plugin", name);
}

yaml::Path Outline::pluginPath(std::string_view name) const
{
    return {"extras", std::string(pluginsKey), indexIn(root()["extras"][pluginsKey], plugin(name))};
}

bool Outline::isGang() const
{
    const Node &gang = root()["extras"]["gangAllocation"];
    return !gang.is(yaml::ScalarType::Boolean) || gang.scalar.number != 0;
}

} // namespace jobsmith::openpai
