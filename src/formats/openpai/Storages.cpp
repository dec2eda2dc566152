#include "formats/openpai/Storages.h"

#include "core/Tr.h"
#include "formats/openpai/EditSteps.h"
#include "formats/openpai/Fields.h"
#include "yaml/Splicer.h"

namespace jobsmith::openpai {
namespace {

using yaml::Edit;
using yaml::Node;
using yaml::Path;
using yaml::Tree;
using yaml::Value;

constexpr std::string_view oldStoragePlugin = "teamwise_storage";

Path storagesPath()
{
    return {"extras", "storages"};
}

/// The server falls back on the old plugin if there is no list, so that has to go before an edit.
Result<Tree> inNewSpelling(const Outline &outline)
{
    const Path plugin = outline.pluginPath(oldStoragePlugin);
    if (!outline.root().at(plugin).exists())
        return outline.tree();
    Value list = Value::list({});
    for (const QString &name : storageNames(outline))
        list.items.push_back(Value::stringMap({{"name", name}}));
    return (outline.root().at(storagesPath()).exists()
                ? outline.tree()
                : yaml::apply(outline.tree(), Edit::set(storagesPath(), list)))
        .and_then([&](const Tree &tree) { return without(tree, plugin); });
}

Path mountPathOf(const Tree &tree, const QString &name)
{
    return pathOf(Outline(tree), {.field = Field::Storage, .key = name});
}

} // namespace

QString storageChoice(const Outline &outline)
{
    if (!storageNames(outline).isEmpty())
        return storages::chosen;
    return outline.root().at(storagesPath()).isList() || outline.plugin(oldStoragePlugin).exists()
               ? storages::defaults
               : storages::none;
}

QStringList storageNames(const Outline &outline)
{
    QStringList names;
    const Node &list = outline.root().at(storagesPath());
    for (const Node *item : list.items)
        names.append((*item)["name"].string());
    if (!list.exists()) {
        for (const Node *name :
             outline.plugin(oldStoragePlugin)["parameters"]["storageConfigNames"].items)
            names.append(name->string());
    }
    return names;
}

Result<Tree> chooseStorages(const Outline &outline, const QString &choice)
{
    if (choice == storageChoice(outline))
        return outline.tree();
    if (choice != storages::none && choice != storages::defaults)
        return fail("wrong-value"_L1, Tr::tr("Choose none or defaults, or name a storage."));
    return inNewSpelling(outline).and_then([&](const Tree &tree) {
        return choice == storages::none
                   ? without(tree, storagesPath())
                   : yaml::apply(tree, Edit::set(storagesPath(), Value::list({})));
    });
}

Result<Tree> mountStorage(const Outline &outline, const QString &name, const QString &path)
{
    if (!path.isEmpty() && !path.startsWith(u'/'))
        return fail("bad-path"_L1, Tr::tr("A mount path starts with /."));
    return inNewSpelling(outline)
        .and_then([&](const Tree &tree) -> Result<Tree> {
            const Node &list = tree.root().at(storagesPath());
            if (itemWith(list, "name", name.toStdString()).exists())
                return tree;
            return yaml::apply(tree, Edit::insert(storagesPath(), std::ssize(list.items),
                                                  {Value::stringMap({{"name", name}})}));
        })
        .and_then([&](const Tree &tree) {
            return path.isEmpty()
                       ? without(tree, mountPathOf(tree, name))
                       : yaml::apply(tree, Edit::set(mountPathOf(tree, name), Value::string(path)));
        });
}

Result<Tree> unmountStorage(const Outline &outline, const QString &name)
{
    return inNewSpelling(outline).and_then(
        [&](const Tree &tree) { return without(tree, mountPathOf(tree, name).parent()); });
}

} // namespace jobsmith::openpai
