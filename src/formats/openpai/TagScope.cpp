#include "formats/openpai/TagScope.h"

#include <QStringList>

#include <charconv>
#include <cmath>

namespace jobsmith::openpai {
namespace {

using yaml::Node;
using yaml::ScalarType;

/// ECMAScript's Number::toString: the shortest digits, with an exponent outside 1e-6 to 1e21.
std::string printedNumber(double number)
{
    if (std::isnan(number))
        return "NaN";
    if (number < 0)
        return '-' + printedNumber(-number);
    if (std::isinf(number))
        return "Infinity";

    char buffer[32];
    const std::string scientific(buffer, std::to_chars(buffer, std::end(buffer), std::abs(number),
                                                       std::chars_format::scientific)
                                             .ptr);
    const std::string mantissa = scientific.substr(0, scientific.find('e'));
    const int exponent = std::stoi(scientific.substr(mantissa.size() + 1));
    if (exponent < -6 || exponent >= 21)
        return mantissa + (exponent < 0 ? "e" : "e+") + std::to_string(exponent);

    std::string digits = mantissa;
    std::erase(digits, '.');
    if (exponent < 0)
        return "0." + std::string(-exponent - 1, '0') + digits;
    if (exponent + 1 < std::ssize(digits))
        return digits.insert(exponent + 1, ".");
    return digits.append(exponent + 1 - digits.size(), '0');
}

std::optional<size_t> indexIn(std::string_view step)
{
    size_t index = 0;
    const bool isRead = std::from_chars(step.begin(), step.end(), index).ec == std::errc();
    return isRead && std::to_string(index) == step ? std::optional(index) : std::nullopt;
}

std::optional<std::string> propertyOfText(const QString &text, std::string_view step)
{
    if (step == "length")
        return std::to_string(text.size());
    if (const auto index = indexIn(step); index && *index < size_t(text.size()))
        return text.sliced(qsizetype(*index), 1).toStdString();
    return std::nullopt;
}

TagValue valueOf(const Node &node)
{
    if (!node.hasValue())
        return {&node};
    const std::string text = printed(node);
    return {&node, text, std::ssize(text) + std::ssize(node.items)};
}

} // namespace

TagScope::TagScope(const Outline &outline, const RoleNode &role)
    : m_outline(outline)
    , m_role(role.body)
{
}

const Node &TagScope::root(std::string_view name) const
{
    if (name == "$parameters" || name == "$secrets")
        return m_outline.root()[name.substr(1)];
    if (name == "$data" || name == "$script" || name == "$output")
        return m_outline.prerequisite(name.substr(1), m_role[name.substr(1)].text);
    return Node::absent();
}

TagValue TagScope::lookUp(std::string_view name) const
{
    const size_t dot = name.find('.');
    if (dot == nowhere)
        return valueOf(root(name));
    return lookUpBelow(root(name.substr(0, dot)), name.substr(dot + 1));
}

QStringList TagScope::alternatives(std::string_view name) const
{
    const std::string_view parent = name.substr(0, name.rfind('.'));
    const Node &map = *lookUp(parent).node;
    const QString prefix = map.isMap() ? toQString(parent) : u"$parameters"_s;
    QStringList names = keysOf(map.isMap() ? map : root("$parameters"));
    for (QString &key : names)
        key.prepend(prefix + u'.');
    return names;
}

TagValue lookUpBelow(const Node &node, std::string_view path)
{
    const std::string_view step = path.substr(0, path.find('.'));
    const bool isLast = step.size() == path.size();
    if (node.isString())
        return {.text = propertyOfText(node.string(), path), .cost = std::ssize(node.text)};
    if (node.isList() && path == "length")
        return {.text = std::to_string(node.items.size())};

    const std::optional<size_t> index = indexIn(step);
    const Node &child = index && *index < node.items.size() ? *node.items[*index] : node[step];
    return isLast || !child.exists() ? valueOf(child)
                                     : lookUpBelow(child, path.substr(step.size() + 1));
}

std::string printed(const Node &node)
{
    if (node.isMap())
        return "[object Object]";
    if (node.is(ScalarType::Number))
        return printedNumber(node.scalar.number);
    if (node.is(ScalarType::Boolean))
        return node.scalar.number != 0 ? "true" : "false";
    if (node.isScalar())
        return std::string(node.hasValue() ? node.text : "");

    std::string text;
    for (size_t i = 0; i < node.items.size(); ++i)
        text.append(i > 0 ? "," : "").append(printed(*node.items[i]));
    return text;
}

} // namespace jobsmith::openpai
