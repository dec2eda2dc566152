#include "formats/openpai/Editing.h"

#include "core/Tr.h"
#include "formats/openpai/DeploymentEditing.h"
#include "formats/openpai/EditSteps.h"
#include "formats/openpai/EntryEditing.h"
#include "formats/openpai/FieldReading.h"
#include "formats/openpai/Fields.h"
#include "formats/openpai/PluginEditing.h"
#include "formats/openpai/PrerequisiteEditing.h"
#include "formats/openpai/RoleEditing.h"
#include "formats/openpai/Storages.h"
#include "formats/openpai/TagScope.h"
#include "formats/yamlfile/CommandList.h"
#include "yaml/Splicer.h"

#include <QRegularExpression>

namespace jobsmith::openpai {
namespace {

using yaml::Edit;
using yaml::Node;
using yaml::Path;
using yaml::Tree;
using yaml::Value;

constexpr qsizetype mostDigits = 15; // The server reads numbers as doubles.

/// Whether the field stays in the file when it is emptied.
bool isEssential(Field field)
{
    return hasEntries(field)
           || QList{Field::Name, Field::Instances, Field::Gpu,
                    Field::Cpu,  Field::MemoryMB,  Field::TensorBoardPort}
                  .contains(field);
}

/// A number or boolean is written as one only if commands get it back exactly as it was typed.
Value parameterValue(const Node &old, const QString &text)
{
    const std::string typed = text.toStdString();
    const Node asPlain{.scalar = yaml::jsYaml3(typed), .text = typed};
    const bool survives =
        (asPlain.number() || asPlain.is(yaml::ScalarType::Boolean)) && printed(asPlain) == typed;
    const bool wasQuoted = old.isString() && old.style != yaml::Style::Plain && !old.text.empty();
    // Readers disagree on whether 1e-7 is a number.
    return survives && !wasQuoted && !contains(typed, "e-") && !contains(typed, "e+")
               ? Value::plain(typed)
               : Value::string(text);
}

Result<Value> integerValue(const FieldSpec &spec, const QString &text)
{
    static const QRegularExpression digits(u"^-?[0-9]+$"_s);
    const bool isLimit = spec.type == FieldSpec::Type::Limit;
    if (isLimit && text.trimmed() == never)
        return Value::integer(-1);
    if (!text.trimmed().contains(digits))
        return fail("not-a-number"_L1,
                    isLimit
                        ? Tr::tr("\"%1\" needs a whole number, or \"%2\".").arg(spec.label, never)
                        : Tr::tr("\"%1\" needs a whole number.").arg(spec.label));
    if (text.trimmed().size() > mostDigits)
        return fail("not-a-number"_L1, Tr::tr("\"%1\" needs a smaller number.").arg(spec.label));
    return Value::integer(text.toLongLong());
}

Result<Value> valueFor(const FieldSpec &spec, const Node &old, const QString &text)
{
    static const QRegularExpression separators(uR"([,\s]+)"_s);
    if (spec.field == Field::Parameter)
        return parameterValue(old, text);
    if (spec.field == Field::Prerequisites)
        return Value::strings(text.split(separators, Qt::SkipEmptyParts));
    if (spec.type == FieldSpec::Type::Integer || spec.type == FieldSpec::Type::Limit)
        return integerValue(spec, text);
    return spec.type == FieldSpec::Type::Flag ? Value::plain(text.toStdString())
                                              : Value::string(text);
}

/// For a field that is one value, in a place that is there or can simply be made.
Result<Tree> setValue(const Outline &outline, const SetField &edit)
{
    const Tree &tree = outline.tree();
    const FieldSpec &spec = specOf(edit.field.field);
    const Path path = pathOf(outline, edit.field);
    const Node &old = tree.root().at(path);
    if (edit.text.isEmpty() && !isEssential(spec.field))
        return without(tree, path);
    if (spec.field == Field::Secret && !old.children.empty())
        return fail("edit-unsafe"_L1, Tr::tr("This holds several secrets. Name one of them."),
                    old.range);
    if (spec.type == FieldSpec::Type::Flag && !old.exists() && edit.text == spec.placeholder)
        return tree;
    if (spec.field == Field::Parameter && old.isScalar() && old.hasValue()
        && printed(old) == edit.text.toStdString())
        return tree;
    return valueFor(spec, old, edit.text).and_then([&](const Value &value) {
        const bool isSameNumber = value.kind == Value::Kind::Plain && old.integer()
                                  && std::to_string(*old.integer()) == value.text;
        return isSameNumber ? tree : yaml::apply(tree, Edit::set(path, value));
    });
}

Result<Tree> setField(const Outline &outline, const SetField &edit)
{
    const FieldSpec &spec = specOf(edit.field.field);
    if (spec.type == FieldSpec::Type::Flag && !edit.text.isEmpty() && edit.text != "true"_L1
        && edit.text != "false"_L1)
        return fail("not-a-flag"_L1, Tr::tr("Write true or false."));
    if (!prerequisiteType(spec.field).empty())
        return setPrerequisite(outline, edit);
    if (isOfPlugin(spec.field))
        return setPluginField(outline, edit, setValue);

    switch (spec.field) {
    case Field::RoleName:
        return renameRole(outline, edit.field.role, edit.text);
    case Field::Commands:
        return applyAll(outline.tree(),
                        commandEdits(outline.tree(), pathOf(outline, edit.field), edit.text));
    case Field::PreCommands:
    case Field::PostCommands:
        return setDeployedCommands(outline, edit);
    case Field::RegistryUser:
    case Field::RegistryPassword:
        return setRegistryLogin(outline, edit);
    case Field::Storages:
        return chooseStorages(outline, edit.text);
    case Field::Storage:
        return mountStorage(outline, edit.field.key, edit.text);
    default:
        return setValue(outline, edit);
    }
}

} // namespace

Result<Tree> applyEdit(const Outline &outline, const JobEdit &edit)
{
    if (const auto *set = std::get_if<SetField>(&edit))
        return setField(outline, *set);
    if (const auto *rename = std::get_if<RenameEntry>(&edit))
        return renameEntry(outline, *rename);
    if (const auto *remove = std::get_if<RemoveEntry>(&edit))
        return removeEntry(outline, remove->field);
    if (const auto *duplicate = std::get_if<DuplicateRole>(&edit))
        return duplicateRole(outline, duplicate->role);
    if (const auto *remove = std::get_if<RemoveRole>(&edit))
        return removeRole(outline, remove->role);
    return addRole(outline);
}

} // namespace jobsmith::openpai
