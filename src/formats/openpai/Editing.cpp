#include "formats/openpai/Editing.h"

#include "core/Tr.h"
#include "formats/CommandList.h"
#include "formats/openpai/Fields.h"
#include "formats/openpai/RoleEditing.h"
#include "formats/openpai/TagScope.h"
#include "yaml/Splicer.h"

#include <QRegularExpression>

#include <algorithm>

namespace jobsmith::openpai {
namespace {

using yaml::Edit;
using yaml::Node;
using yaml::Path;
using yaml::Tree;
using yaml::Value;

constexpr qsizetype mostDigits = 15; // The server reads numbers as doubles.

/// A number or boolean is written as one only if commands get it back exactly as it was typed.
Value parameterValue(const Node &old, const QString &text)
{
    const std::string typed = text.toStdString();
    const Node asPlain{.scalar = yaml::jsYaml3(typed), .text = typed};
    const bool survives =
        (asPlain.number() || asPlain.is(yaml::ScalarType::Boolean)) && printed(asPlain) == typed;
    const bool wasQuoted = old.isString() && old.style != yaml::Style::Plain;
    // Readers disagree on whether 1e-7 is a number.
    return survives && !wasQuoted && !contains(typed, "e-") && !contains(typed, "e+")
               ? Value::plain(typed)
               : Value::string(text);
}

Result<Value> integerValue(const FieldSpec &spec, const QString &text)
{
    static const QRegularExpression digits(u"^-?[0-9]+$"_s);
    if (!text.trimmed().contains(digits))
        return fail("not-a-number"_L1, Tr::tr("\"%1\" needs a whole number.").arg(spec.label));
    if (text.trimmed().size() > mostDigits)
        return fail("not-a-number"_L1, Tr::tr("\"%1\" needs a smaller number.").arg(spec.label));
    return Value::integer(text.toLongLong());
}

/// Whether the map around `path` holds that one key, and no comment above it.
bool isAloneInItsMap(const Tree &tree, const Path &path)
{
    if (path.size() < 2)
        return false;
    const Path mapPath = path.parent();
    const auto [key, map] =
        *tree.root().at(mapPath.parent()).findEntry(std::get<std::string>(mapPath.back()));
    // Through an alias, the value may stand above the key.
    const TextRange lead{key->range.end,
                         std::max(key->range.end, tree.root().at(path).range.begin)};
    return map->entries.size() == 1 && !contains(slice(viewOf(tree.text()), lead), "#");
}

/// Maps that would be left empty go too, other than a role.
Result<Tree> removeField(const Tree &tree, Path path)
{
    if (!tree.root().at(path).exists())
        return tree;
    while (isAloneInItsMap(tree, path)
           && (path.size() != 3 || path[0] != yaml::PathStep("taskRoles")))
        path = path.parent();
    return yaml::apply(tree, Edit::remove(path));
}

std::string_view registryOf(std::string_view image)
{
    return image.substr(0, image.find_first_of('/'));
}

/// Roles name a prerequisite, which names the image. One that other roles use is left to them.
std::vector<Edit> imageEdits(const Outline &outline, const FieldRef &field,
                             const std::string &image)
{
    const RoleNode role = outline.role(field.role);
    const Node &current = outline.imageOf(role);
    const auto prerequisites = outline.root()["prerequisites"].items;
    const auto roles = outline.root()["taskRoles"].entries;
    const auto users = std::ranges::count_if(roles, [&](const yaml::Entry &entry) {
        return (*entry.value)["dockerImage"].text == role.body["dockerImage"].text;
    });
    if (current.exists() && users == 1) {
        const qsizetype index = std::ranges::find(prerequisites, &current) - prerequisites.begin();
        return {Edit::set({"prerequisites", index, "uri"}, Value::string(image))};
    }

    for (const Node *item : prerequisites) {
        if (&outline.prerequisite("dockerimage", (*item)["name"].text) == item
            && (*item)["uri"].text == image)
            return {Edit::set(pathOf(outline, field), Value::string((*item)["name"].text))};
    }
    const std::string stem = std::string(role.key.text) + "_image";
    std::string name = stem;
    for (int number = 2; outline.prerequisite({}, name).exists(); ++number)
        name = stem + std::to_string(number);
    std::vector<std::pair<std::string, Value>> added{
        {"name", Value::string(name)},
        {"type", Value::string(std::string_view("dockerimage"))},
        {"uri", Value::string(image)}};
    if (current["auth"].exists() && registryOf(current["uri"].text) == registryOf(image))
        added.emplace_back("auth", Value::borrow(current["auth"]));
    return {Edit::insert({"prerequisites"}, std::ssize(prerequisites), {Value::map(added)}),
            Edit::set(pathOf(outline, field), Value::string(name))};
}

} // namespace

Result<Tree> setField(const Outline &outline, const SetField &edit)
{
    const Tree &tree = outline.tree();
    const FieldSpec &spec = specOf(edit.field.field);
    const Path path = pathOf(outline, edit.field);
    const Node &old = tree.root().at(path);
    if (edit.text.isEmpty() && spec.isOptional)
        return removeField(tree, path);

    switch (spec.field) {
    case Field::RoleName:
        return renameRole(outline, edit.field.role, edit.text);
    case Field::Commands:
        return applyAll(tree, commandEdits(tree, path, edit.text));
    case Field::Image:
        return fieldText(outline, edit.field) == edit.text
                   ? tree
                   : applyAll(tree, imageEdits(outline, edit.field, edit.text.toStdString()));
    case Field::Parameter:
        if (old.isScalar() && old.hasValue() && printed(old) == edit.text.toStdString())
            return tree;
        return yaml::apply(tree, Edit::set(path, parameterValue(old, edit.text)));
    default:
        break;
    }
    if (spec.type == FieldSpec::Type::Text)
        return yaml::apply(tree, Edit::set(path, Value::string(edit.text)));

    const Result<Value> number = integerValue(spec, edit.text);
    if (!number)
        return fail(number.error());
    return old.integer() == edit.text.toLongLong() ? tree
                                                   : yaml::apply(tree, Edit::set(path, *number));
}

} // namespace jobsmith::openpai
