#include "formats/openpai/EntryEditing.h"

#include "core/Tr.h"
#include "formats/openpai/EditSteps.h"
#include "formats/openpai/FieldReading.h"
#include "formats/openpai/Fields.h"
#include "formats/openpai/Protocol.h"
#include "formats/openpai/Storages.h"
#include "yaml/Splicer.h"

#include <QRegularExpression>

namespace jobsmith::openpai {
namespace {

using yaml::Path;
using yaml::Tree;

Result<Tree> renameInTags(const Tree &tree, const QString &section, const QString &from,
                          const QString &to)
{
    const QRegularExpression pattern(uR"(<%\s*\$%1\.\K%2(?=\s*%>|[.\[]))"_s.arg(
        section, QRegularExpression::escape(QString::fromLatin1(from.toUtf8()))));
    return replacedInValues(tree, "<%", pattern, to);
}

Result<Tree> renameInPortVariables(const Tree &tree, qsizetype index, const QString &from,
                                   const QString &to)
{
    const Outline outline(tree);
    const QString role = QRegularExpression::escape(toQString(outline.role(index).key.text));
    QString pattern =
        uR"(\bPAI_(?:PORT_LIST_%1_(?:\d+|\$\{\w+\})_\K%2\b|%1_(?:\d+|\$\{\w+\})_\K%2(?=_PORT\b)))"_s
            .arg(role, QRegularExpression::escape(from));
    // A task's own ports have no role in their name, so another role's label must be left alone.
    if (std::ranges::none_of(tree.root()["taskRoles"].entries, [&](const yaml::Entry &other) {
            return (*other.value)["resourcePerInstance"]["ports"].findEntry(from.toStdString());
        }))
        pattern += uR"(|\bPAI_CONTAINER_HOST_\K%1(?=_PORT_LIST\b))"_s.arg(
            QRegularExpression::escape(from));
    return replacedInValues(tree, "PAI_", QRegularExpression(pattern), to);
}

} // namespace

Result<Tree> renameEntry(const Outline &outline, const RenameEntry &edit)
{
    static const QRegularExpression validKey(uR"(\A[\w-]+\z)"_s);
    const Field field = edit.field.field;
    const QString from = fieldKeys(outline, edit.field).value(edit.index);
    if (from == edit.key)
        return outline.tree();
    const Path path = pathOf(outline, {field, edit.field.role, from});
    if (path.parent() != pathOf(outline, {field, edit.field.role}))
        return fail("edit-unsafe"_L1,
                    Tr::tr("This value lies within another. Rename it in the text."),
                    outline.root().at(path).range);
    if (field == Field::Port ? !identifierPattern().matches(edit.key.toStdString())
                             : !edit.key.contains(validKey))
        return fail("bad-name"_L1, field == Field::Port ? identifierPattern().advice
                                                        : Tr::tr("Use letters, digits, _ and -."));

    return yaml::apply(outline.tree(), yaml::Edit::rename(path, edit.key.toStdString()))
        .and_then([&](const Tree &tree) -> Result<Tree> {
            if (field == Field::Port)
                return renameInPortVariables(tree, edit.field.role, from, edit.key);
            if (field == Field::TensorBoardFolder)
                return tree;
            return renameInTags(tree, specOf(field).name, from, edit.key);
        });
}

Result<Tree> removeEntry(const Outline &outline, const FieldRef &field)
{
    const QStringList keys = fieldKeys(outline, field);
    const Path path = pathOf(outline, field);
    if (field.field == Field::Storage ? !keys.contains(field.key)
                                      : !outline.root().at(path).exists())
        return fail("edit-missing"_L1, Tr::tr("There is no \"%1\" here.").arg(field.key));
    if (field.field == Field::Storage)
        return unmountStorage(outline, field.key);
    if (field.field == Field::TensorBoardFolder && keys.size() == 1)
        return fail("last-folder"_L1,
                    Tr::tr("TensorBoard needs a folder. Add another first, or turn it off."));
    // The server refuses an empty map of ports, whatever comments it holds.
    return without(outline.tree(),
                   field.field == Field::Port && keys.size() == 1 ? path.parent() : path);
}

} // namespace jobsmith::openpai
