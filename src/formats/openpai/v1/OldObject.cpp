#include "formats/openpai/v1/OldObject.h"

#include "core/Tr.h"

namespace jobsmith::openpai::v1 {

using yaml::Node;
using yaml::Path;

OldObject::OldObject(const Node &node, Path home, Report &report, Destinations &destinations)
    : m_node(node)
    , m_home(std::move(home))
    , m_report(report)
    , m_destinations(destinations)
{
    if (!m_home.empty())
        m_destinations[node.range.begin] = m_home;
}

OldObject OldObject::inner(const Node &node, const Path &home) const
{
    return {node, home, m_report, m_destinations};
}

const Node &OldObject::take(std::string_view key, const Path &to)
{
    if (m_node.findEntry(key))
        m_destinations.try_emplace(placeOf(key).begin, to.empty() ? m_home : to);
    return m_node[key];
}

QString OldObject::text(std::string_view key, const Path &to)
{
    const Node &value = take(key, to);
    if (value.exists() && !value.isScalar())
        refuse(key, Tr::tr("\"%1\" must be text.").arg(toQString(key)));
    return value.string();
}

QString OldObject::requiredText(std::string_view key, const Path &to)
{
    QString value = text(key, to);
    if (value.trimmed().isEmpty() && m_node[key].children.empty())
        refuse(key, Tr::tr("\"%1\" is missing or empty. Add it.").arg(toQString(key)));
    return value;
}

std::optional<qint64> OldObject::integer(std::string_view key, const Path &to)
{
    const Node &value = take(key, to);
    if (!value.hasValue() || value.integer())
        return value.integer();
    bool isNumber = false;
    const int number = value.string().toInt(&isNumber);
    if (!isNumber)
        refuse(key, Tr::tr("\"%1\" must be a whole number.").arg(toQString(key)));
    return number;
}

std::span<const Node *const> OldObject::objects(std::string_view key, const Path &to)
{
    const Node &list = take(key, to);
    if (!list.hasValue() || (list.isList() && std::ranges::all_of(list.items, &Node::isMap)))
        return list.items;
    refuse(key, Tr::tr("\"%1\" must be a list of objects.").arg(toQString(key)));
    return {};
}

void OldObject::note(QLatin1StringView code, std::string_view key, const QString &message) const
{
    m_report.warn(code, message, placeOf(key));
}

void OldObject::refuse(std::string_view key, const QString &message) const
{
    m_report.error("v1-invalid"_L1, message, placeOf(key));
}

void OldObject::noteUnknownKeys() const
{
    for (const auto &[key, value] : m_node.entries) {
        if (!m_destinations.contains(key->range.begin))
            note("v1-dropped"_L1, key->text,
                 Tr::tr("\"%1\" is left out: version 2 has nothing like it.").arg(key->string()));
    }
}

TextRange OldObject::placeOf(std::string_view key) const
{
    const yaml::Entry *entry = m_node.findEntry(key);
    return entry ? entry->key->range : TextRange{m_node.range.begin, m_node.range.begin + 1};
}

} // namespace jobsmith::openpai::v1
