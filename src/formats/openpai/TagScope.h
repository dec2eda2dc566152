#pragma once

#include "formats/openpai/Outline.h"

namespace jobsmith::openpai {

/// What a tag names.
struct TagValue
{
    const yaml::Node *node = &yaml::Node::absent(); ///< Absent for a length or a single character.
    std::optional<std::string> text = {}; ///< As JavaScript prints it; unset if undefined or null.
    qint64 cost = 0;                      ///< The bytes and items that were looked at.
};

/// The values that the tags of one role can reach.
class TagScope
{
public:
    TagScope(const Outline &outline, const RoleNode &role);

    /// `name` is a path such as `$parameters.layers.0`.
    TagValue lookUp(std::string_view name) const;
    /// The names that lead as far as `name` does and then end at a value.
    QStringList alternatives(std::string_view name) const;

private:
    const yaml::Node &root(std::string_view name) const;

    const Outline &m_outline;
    const yaml::Node &m_role;
};

constexpr bool namesSecret(std::string_view name)
{
    return name == "$secrets" || name.starts_with("$secrets.");
}

/// The value at a dotted `path` below `node`.
TagValue lookUpBelow(const yaml::Node &node, std::string_view path);

/// A value as JavaScript turns it into text. A date stays as written.
std::string printed(const yaml::Node &node);

} // namespace jobsmith::openpai
