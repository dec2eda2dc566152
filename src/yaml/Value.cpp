#include "yaml/Value.h"

#include <algorithm>

namespace jobsmith::yaml {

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

Value Value::borrow(const Node &node)
{
    if (!node.exists())
        return {};
    return {.kind = Kind::Borrowed, .origin = &node.resolved()};
}

void Value::add(std::string key, Value value)
{
    keys.push_back(std::move(key));
    items.push_back(std::move(value));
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
