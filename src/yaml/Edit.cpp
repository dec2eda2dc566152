#include "yaml/Edit.h"

#include "core/Tr.h"

#include <algorithm>

namespace jobsmith::yaml {
namespace {

using Action = Edit::Action;

Result<> change(Value &value, const Edit &edit, size_t depth);

tl::unexpected<Error> misfit(const Value &value, const QString &message)
{
    return fail("edit-shape"_L1, message,
                value.origin ? std::optional(value.origin->range) : std::nullopt);
}

Result<> changeMap(Value &map, const std::string &key, const Edit &edit, size_t depth)
{
    const auto index = std::ranges::find(map.keys, key) - map.keys.begin();
    if (index == std::ssize(map.keys)) {
        if (edit.action == Action::Remove || edit.action == Action::Rename)
            return misfit(map, Tr::tr("There is no \"%1\" here.").arg(toQString(key)));
        map.keys.push_back(key);
        map.items.emplace_back();
    }
    if (depth + 1 < edit.path.size() || !edit.changesMembers())
        return change(map.items[index], edit, depth + 1);

    if (edit.action == Action::Remove) {
        map.keys.erase(map.keys.begin() + index);
        map.items.erase(map.items.begin() + index);
        return {};
    }
    const std::string &newKey = edit.value.text;
    if (newKey != key && std::ranges::count(map.keys, newKey) > 0)
        return misfit(map,
                      Tr::tr("The name \"%1\" is taken. Choose another.").arg(toQString(newKey)));
    map.keys[index] = newKey;
    return {};
}

Result<> changeList(Value &list, qsizetype index, const Edit &edit, size_t depth)
{
    const bool isLastStep = depth + 1 == edit.path.size();
    const bool inserts = isLastStep && edit.action == Action::Insert;
    const bool removes = isLastStep && edit.action == Action::Remove;
    const qsizetype needed = removes ? edit.count : qsizetype(!inserts);
    if (index < 0 || index + needed > std::ssize(list.items))
        return misfit(list,
                      Tr::tr("This list has no item at index %1; the first is 0.").arg(index));

    const auto at = list.items.begin() + index;
    if (inserts)
        list.items.insert(at, edit.value.items.begin(), edit.value.items.end());
    else if (removes)
        list.items.erase(at, at + edit.count);
    else
        return change(*at, edit, depth + 1);
    return {};
}

Value reordered(Value list, const std::vector<qsizetype> &order)
{
    list.unfold();
    Q_ASSERT(order.size() == list.items.size());
    std::vector<Value> items(order.size());
    std::ranges::transform(order, items.begin(), [&](qsizetype from) { return list.items[from]; });
    list.items = std::move(items);
    return list;
}

Result<> change(Value &value, const Edit &edit, size_t depth)
{
    if (depth == edit.path.size()) {
        value = edit.action == Action::Reorder ? reordered(value, edit.order) : edit.value;
        return {};
    }
    const auto *key = std::get_if<std::string>(&edit.path[depth]);
    const Value::Kind needed = key ? Value::Kind::Map : Value::Kind::List;
    value.unfold();
    if (value.kind == Value::Kind::Null)
        value = {needed};
    if (value.kind != needed) {
        return misfit(value, key ? Tr::tr("\"%1\" belongs in a map, but the file has another kind "
                                          "of value there. Correct that in the text.")
                                       .arg(toQString(*key))
                                 : Tr::tr("A list is needed, but the file has another kind of "
                                          "value there. Correct that in the text."));
    }
    return key ? changeMap(value, *key, edit, depth)
               : changeList(value, std::get<qsizetype>(edit.path[depth]), edit, depth);
}

} // namespace

Edit Edit::set(Path path, Value value)
{
    return {Action::Set, std::move(path), std::move(value)};
}

Edit Edit::insert(Path list, qsizetype index, std::vector<Value> items)
{
    return {Action::Insert, std::move(list) / index, Value::list(std::move(items))};
}

Edit Edit::remove(Path path, qsizetype count)
{
    Q_ASSERT(!path.empty() && count > 0);
    return {Action::Remove, std::move(path), {}, count};
}

Edit Edit::removeWithComments(Path path)
{
    return {.action = Action::Remove, .path = std::move(path), .removesComments = true};
}

Edit Edit::reorder(Path list, std::vector<qsizetype> order)
{
    return {.action = Action::Reorder, .path = std::move(list), .order = std::move(order)};
}

Edit Edit::rename(Path path, std::string_view key)
{
    Q_ASSERT(!path.empty() && std::holds_alternative<std::string>(path.back()));
    return {Action::Rename, std::move(path), Value::string(key)};
}

Result<Value> Edit::outcome(const Node &node, size_t depth) const
{
    Value result = Value::borrow(node);
    if (const Result<> changed = change(result, *this, depth); !changed)
        return fail(changed.error());
    return result;
}

} // namespace jobsmith::yaml
