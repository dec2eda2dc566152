#pragma once

#include "job/Field.h"
#include "yaml/Tree.h"

#include <map>

namespace jobsmith::openpai {

constexpr std::string_view pluginsKey = "com.microsoft.pai.runtimeplugin";

/// Where the hived scheduler's settings stand, by the name of their role.
inline yaml::Path hivedRoles()
{
    return {"extras", "hivedScheduler", "taskRoles"};
}

/// One entry of `taskRoles`.
struct RoleNode
{
    const yaml::Node &key;
    const yaml::Node &body;
    qsizetype index;

    FieldRef field(Field which) const { return {which, index}; }
};

/// Finds the parts of a job that others refer to by name. It borrows the tree.
class Outline
{
public:
    explicit Outline(const yaml::Tree &tree);

    const yaml::Tree &tree() const { return m_tree; }
    const yaml::Node &root() const { return m_tree.root(); }

    qsizetype roleCount() const { return std::ssize(m_roles.entries); }
    RoleNode role(qsizetype index) const;
    QStringList roleNames() const;

    /// The first of that name, and of that type unless `type` is empty; absent if there is none.
    const yaml::Node &prerequisite(std::string_view type, std::string_view name) const;
    QStringList prerequisiteNames(std::string_view type) const;
    const yaml::Node &imageOf(const RoleNode &role) const;
    /// The one that `defaults.deployment` selects; absent if there is none.
    const yaml::Node &deployment() const { return *m_deployment; }

    /// The first runtime plugin of that name; absent if there is none.
    const yaml::Node &plugin(std::string_view name) const;
    /// Where that is, or would be added.
    yaml::Path pluginPath(std::string_view name) const;

    bool isGang() const;
    bool hasSecrets() const { return root()["secrets"].isMap(); }

private:
    const yaml::Tree &m_tree;
    const yaml::Node &m_roles;
    const yaml::Node *m_deployment = &yaml::Node::absent();
    std::map<std::pair<std::string_view, std::string_view>, const yaml::Node *> m_prerequisites;
};

} // namespace jobsmith::openpai
