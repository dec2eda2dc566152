#include "yaml/Value.h"

#include "core/Splice.h"
#include "yaml/Source.h"
#include "yaml/Tree.h"

#include <algorithm>

namespace jobsmith::yaml {
namespace {

/// Some readers refuse a second anchor of the same name. Aliases go on to mean the first.
void cutAnchors(std::string_view text, const Node &node, Splices &cuts)
{
    if (!node.anchor.empty()) {
        qsizetype begin = qsizetype(text.find('&', node.properties.begin));
        const qsizetype end = begin + 1 + std::ssize(node.anchor);
        if (isBlank(text[begin - 1]) && !startsLine(text, begin))
            --begin;
        cuts.append(Splice{{begin, end}, {}});
    }
    for (const Node *child : node.children)
        cutAnchors(text, *child, cuts);
}

} // namespace

Value Value::plain(std::string_view text)
{
    return {Kind::Plain, std::string(text)};
}

Value Value::integer(qint64 number)
{
    return plain(std::to_string(number));
}

Value Value::string(std::string_view text)
{
    return {Kind::String, std::string(text)};
}

Value Value::string(const QString &text)
{
    return {Kind::String, text.toStdString()};
}

Value Value::list(std::vector<Value> items)
{
    return {.kind = Kind::List, .items = std::move(items)};
}

Value Value::map(std::vector<std::pair<std::string, Value>> entries)
{
    Value result{Kind::Map};
    for (auto &[key, value] : entries) {
        result.keys.push_back(std::move(key));
        result.items.push_back(std::move(value));
    }
    return result;
}

Value Value::strings(const QStringList &texts)
{
    Value result = list({});
    for (const QString &text : texts)
        result.items.push_back(string(text));
    return result;
}

Value Value::stringMap(std::initializer_list<std::pair<std::string, QString>> pairs)
{
    Value result = map({});
    for (const auto &[key, text] : pairs)
        result.add(key, string(text));
    return result;
}

Value Value::borrow(const Node &node)
{
    if (!node.exists())
        return {};
    return {.kind = Kind::Borrowed, .origin = &node.resolved()};
}

Value Value::duplicate(const Tree &tree, const Node &node)
{
    Value copy = borrow(node);
    const std::string_view text = viewOf(tree.text());
    const std::optional<qsizetype> begin = indicatorEnd(text, node);
    if (!begin || node.parent->style != Style::Block)
        return copy;
    const qsizetype end = endWithNestedComments(text, *node.parent, memberIndex(node));
    Splices cuts{{{0, *begin}, {}}};
    cutAnchors(text, node, cuts);
    copy.spelling = spliced(tree.text().first(end), cuts).toStdString();
    return copy;
}

void Value::add(std::string key, Value value)
{
    keys.push_back(std::move(key));
    items.push_back(std::move(value));
}

Value &Value::operator[](std::string_view key)
{
    if (kind != Kind::Map)
        *this = map({});
    const size_t index = std::ranges::find(keys, key) - keys.begin();
    if (index == keys.size())
        add(std::string(key), {});
    return items[index];
}

void Value::append(Value item)
{
    if (kind != Kind::List)
        *this = list({});
    items.push_back(std::move(item));
}

void Value::remove(std::string_view key)
{
    if (const auto found = std::ranges::find(keys, key); found != keys.end()) {
        items.erase(items.begin() + (found - keys.begin()));
        keys.erase(found);
    }
}

bool Value::isLike(const Value &other) const
{
    if (kind != other.kind || text != other.text || items.size() != other.items.size())
        return false;
    for (size_t own = 0; own < items.size(); ++own) {
        const size_t index =
            kind == Kind::Map ? std::ranges::find(other.keys, keys[own]) - other.keys.begin() : own;
        if (index == other.items.size() || !items[own].isLike(other.items[index]))
            return false;
    }
    return true;
}

void Value::unfold()
{
    if (kind != Kind::Borrowed)
        return;
    if (origin->isMap()) {
        kind = Kind::Map;
        for (const auto &[key, value] : origin->entries) {
            keys.emplace_back(key->text);
            items.push_back(borrow(*value));
        }
    } else if (origin->isList()) {
        kind = Kind::List;
        for (const Node *item : origin->items)
            items.push_back(borrow(*item));
    } else if (origin->hasValue()) {
        kind = origin->isString() ? Kind::String : Kind::Plain;
        text = origin->text;
    } else {
        kind = Kind::Null;
    }
}

bool Value::matches(const Node &node) const
{
    switch (kind) {
    case Kind::Null:
        return node.is(ScalarType::Null);
    case Kind::Plain:
        return node.isScalar() && !node.isString() && node.text == text;
    case Kind::String:
        return node.isString() && node.text == text;
    case Kind::List:
        return node.isList()
               && std::ranges::equal(items, node.items, [](const Value &value, const Node *item) {
                      return value.matches(*item);
                  });
    case Kind::Map:
        return node.isMap() && node.entries.size() == keys.size()
               && std::ranges::equal(keys, items, [&](const std::string &key, const Value &value) {
                      return value.matches(node[key]);
                  });
    case Kind::Alias:
        return node.anchor == text;
    case Kind::Borrowed:
        return sameMeaning(*origin, node);
    }
    return false;
}

} // namespace jobsmith::yaml
