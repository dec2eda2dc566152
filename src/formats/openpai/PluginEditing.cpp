#include "formats/openpai/PluginEditing.h"

#include "core/Tr.h"
#include "formats/openpai/EditSteps.h"
#include "formats/openpai/Fields.h"
#include "yaml/Splicer.h"

namespace jobsmith::openpai {
namespace {

using yaml::Edit;
using yaml::Path;
using yaml::Tree;
using yaml::Value;

/// Tasks share their node's network, so jobs should not all take the same port. It comes from the
/// job's name, so that the same edit gives the same text, and lies below those given to tasks.
qint64 tensorBoardPortFor(const Outline &outline)
{
    return 10'000 + qChecksum(toBytes(outline.root()["name"].text)) % 5'000;
}

Result<Tree> withPlugin(const Outline &outline, Field toggle)
{
    const Path path = pathOf(outline, {toggle});
    if (outline.root().at(path).exists())
        return outline.tree();
    Value plugin =
        Value::stringMap({{"plugin", toggle == Field::Ssh ? u"ssh"_s : u"tensorboard"_s}});
    plugin.add("parameters",
               toggle == Field::Ssh
                   ? Value::map({{"jobssh", Value::plain(outline.isGang() ? "true" : "false")}})
                   : Value::map({{"port", Value::integer(tensorBoardPortFor(outline))},
                                 {"logdir", Value::stringMap({{"path", u"/mnt/tensorboard"_s}})}}));
    return yaml::apply(outline.tree(),
                       Edit::insert(path.parent(), std::get<qsizetype>(path.back()), {plugin}));
}

Result<Tree> setSshKey(const Outline &outline, const QString &key)
{
    const Path path = pathOf(outline, {Field::SshKey});
    if (key.isEmpty())
        return without(outline.tree(), path.parent());
    if (key.contains("PRIVATE KEY"_L1))
        return fail("private-key"_L1, Tr::tr("This is a private key, which must stay with you. "
                                             "Use the one in the .pub file beside it."));
    return applyAll(outline.tree(), {Edit::set(path.parent() / "type", Value::string(u"custom"_s)),
                                     Edit::set(path, Value::string(key.trimmed()))});
}

} // namespace

bool isOfPlugin(Field field)
{
    const FieldSpec::Section section = specOf(field).section;
    return section == FieldSpec::Section::Ssh || section == FieldSpec::Section::TensorBoard;
}

Result<Tree> setPluginField(const Outline &outline, const SetField &edit, ValueSetter setValue)
{
    const Field field = edit.field.field;
    const Field toggle =
        specOf(field).section == FieldSpec::Section::Ssh ? Field::Ssh : Field::TensorBoard;
    const Path plugin = pathOf(outline, {toggle});
    const bool isOff = edit.text.isEmpty() || edit.text == specOf(field).placeholder;
    if (isOff && (field == toggle || !outline.root().at(plugin).exists()))
        return without(outline.tree(), plugin);
    return withPlugin(outline, toggle).and_then([&](const Tree &tree) -> Result<Tree> {
        if (field == toggle)
            return tree;
        return field == Field::SshKey ? setSshKey(Outline(tree), edit.text)
                                      : setValue(Outline(tree), edit);
    });
}

} // namespace jobsmith::openpai
