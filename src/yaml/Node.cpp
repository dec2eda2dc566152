#include "yaml/Node.h"

#include <algorithm>
#include <cmath>

namespace jobsmith::yaml {
namespace {

bool sameScalar(const Node &a, const Node &b)
{
    if (a.scalar.type != b.scalar.type)
        return false;
    if (a.text == b.text || a.is(ScalarType::Null))
        return true;
    return (a.is(ScalarType::Number) || a.is(ScalarType::Boolean))
           && a.scalar.number == b.scalar.number;
}

bool sameEntries(const Node &a, const Node &b)
{
    if (a.entries.size() != b.entries.size())
        return false;
    for (size_t i = 0; i < a.entries.size(); ++i) {
        const auto [key, value] = a.entries[i];
        const Entry &opposite = b.entries[i];
        if (!sameMeaning(*value, opposite.key->text == key->text ? *opposite.value : b[key->text]))
            return false;
    }
    return true;
}

} // namespace

Path operator/(Path path, const Path &below)
{
    path.insert(path.end(), below.begin(), below.end());
    return path;
}

Path operator/(Path path, PathStep step)
{
    path.push_back(std::move(step));
    return path;
}

const Node &Node::absent()
{
    static constinit const Node node;
    return node;
}

const Entry *Node::findEntry(std::string_view key) const
{
    const auto keyText = [](const Entry &entry) { return entry.key->text; };
    if (entriesByKey.empty()) {
        const auto found = std::ranges::find(entries, key, keyText);
        return found == entries.end() ? nullptr : &*found;
    }
    const auto found = std::ranges::lower_bound(entriesByKey, key, {}, keyText);
    return found == entriesByKey.end() || found->key->text != key ? nullptr : &*found;
}

const Node &Node::operator[](std::string_view key) const
{
    const Entry *entry = findEntry(key);
    return entry ? *entry->value : absent();
}

const Node &Node::at(const Path &path) const
{
    const Node *node = this;
    for (const PathStep &step : path) {
        if (const auto *index = std::get_if<qsizetype>(&step))
            node =
                *index >= 0 && *index < std::ssize(node->items) ? node->items[*index] : &absent();
        else
            node = &(*node)[std::get<std::string>(step)];
    }
    return *node;
}

std::optional<double> Node::number() const
{
    if (is(ScalarType::Number) && std::isfinite(scalar.number))
        return scalar.number;
    return std::nullopt;
}

std::optional<qint64> Node::integer() const
{
    constexpr double largestExact = 0x1p53;
    if (!is(ScalarType::Number) || !std::isfinite(scalar.number)
        || std::trunc(scalar.number) != scalar.number)
        return std::nullopt;
    return qint64(std::clamp(scalar.number, -largestExact, largestExact));
}

bool sameMeaning(const Node &a, const Node &b)
{
    if (a.kind != b.kind || a.exists() != b.exists())
        return false;
    if (a.isMap())
        return sameEntries(a, b);
    if (a.isList()) {
        return std::ranges::equal(a.items, b.items,
                                  [](const Node *x, const Node *y) { return sameMeaning(*x, *y); });
    }
    return sameScalar(a, b);
}

QStringList keysOf(const Node &map)
{
    QStringList keys;
    for (const Entry &entry : map.entries)
        keys.append(toQString(entry.key->text));
    return keys;
}

const Node &itemWith(const Node &list, std::string_view key, std::string_view value)
{
    const auto found =
        std::ranges::find(list.items, value, [key](const Node *item) { return (*item)[key].text; });
    return found == list.items.end() ? Node::absent() : **found;
}

qsizetype indexIn(const Node &list, const Node &item)
{
    return std::ranges::find(list.items, &item) - list.items.begin();
}

} // namespace jobsmith::yaml
