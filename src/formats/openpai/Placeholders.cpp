#include "formats/openpai/Placeholders.h"

#include "core/Tr.h"
#include "formats/openpai/FieldReading.h"
#include "formats/openpai/Fields.h"
#include "formats/openpai/Tags.h"

namespace jobsmith::openpai {
namespace {

using yaml::Node;

/// Who uses each name, with `[n]` spelt as `.n`.
using Users = QHash<QString, QStringList>;

void noteUses(const Node &node, const QString &user, Users &users)
{
    for (const Node *item : node.items)
        noteUses(*item, user, users);
    for (const yaml::Entry &entry : node.entries)
        noteUses(*entry.value, user, users);
    if (!node.isString() || !contains(node.text, "<%"))
        return;
    for (const Token &token : tokenize(node.text).value_or(std::vector<Token>())) {
        if (QStringList &list = users[toQString(token.name)]; !list.contains(user))
            list.append(user);
    }
}

Users usersOfTags(const Outline &outline)
{
    const Node &root = outline.root();
    Users users;
    for (const auto &[name, role] : root["taskRoles"].entries) {
        noteUses(*role, name->string(), users);
        noteUses(outline.deployment()["taskRoles"][name->text], name->string(), users);
    }
    for (const std::string_view section : {"prerequisites", "parameters", "extras"})
        noteUses(root[section], toQString(section), users);
    return users;
}

/// A tag may also name the list or map around a value.
QStringList usersOf(QString name, const Users &users)
{
    QStringList all;
    for (name.replace(u'[', u'.').remove(u']'); name.contains(u'.');
         name = name.section(u'.', 0, -2))
        all += users.value(name);
    all.removeDuplicates();
    return all;
}

} // namespace

QList<Placeholder> placeholders(const Outline &outline, qsizetype role)
{
    const Users users = usersOfTags(outline);
    QList<Placeholder> all;
    const auto add = [&](const QString &name, const FieldRef &field, const QString &value) {
        all.append({toQString(spellTag(name.toStdString())), field, value, usersOf(name, users)});
    };
    for (const QString &key : fieldKeys(outline, {Field::Parameter})) {
        const FieldRef field{.field = Field::Parameter, .key = key};
        add("$parameters."_L1 + key, field, fieldText(outline, field));
    }
    for (const QString &key : fieldKeys(outline, {Field::Secret}))
        add("$secrets."_L1 + key, {.field = Field::Secret, .key = key}, Tr::tr("a secret"));
    if (role < 0 || role >= outline.roleCount())
        return all;

    const auto addresses = prerequisiteOf(outline, {Field::Data, role})["uri"].items;
    for (size_t i = 0; i < addresses.size(); ++i)
        add(u"$data.uri[%1]"_s.arg(i), {Field::Data, role}, addresses[i]->string());
    for (const Field field : {Field::Script, Field::Output}) {
        if (const Node &uri = prerequisiteOf(outline, {field, role})["uri"]; uri.exists())
            add(u"$%1.uri"_s.arg(specOf(field).name), {field, role}, uri.string());
    }
    return all;
}

} // namespace jobsmith::openpai
