#include "formats/openpai/PrerequisiteEditing.h"

#include "core/Spelling.h"
#include "core/Tr.h"
#include "formats/openpai/EditSteps.h"
#include "formats/openpai/FieldReading.h"
#include "formats/openpai/Fields.h"
#include "formats/openpai/Tags.h"
#include "job/ImageReference.h"
#include "yaml/Splicer.h"

namespace jobsmith::openpai {
namespace {

using yaml::Edit;
using yaml::Node;
using yaml::Path;
using yaml::Tree;
using yaml::Value;

QString registryOf(const QString &image)
{
    return ImageReference::parse(image).value_or(ImageReference()).host;
}

bool isShared(const Outline &outline, const FieldRef &field, const Node &prerequisite)
{
    for (qsizetype role = 0; role < outline.roleCount(); ++role) {
        if (role != field.role && &prerequisiteOf(outline, {field.field, role}) == &prerequisite)
            return true;
    }
    return false;
}

std::vector<Edit> prerequisiteEdits(const Outline &outline, const SetField &edit)
{
    const Field field = edit.field.field;
    const std::string_view type = prerequisiteType(field);
    const Node &all = outline.root()["prerequisites"];
    const Node &current = prerequisiteOf(outline, edit.field);
    const Path use = pathOf(outline, edit.field);
    const Value uri = field == Field::Data ? listOfTexts(edit.text.split(u'\n', Qt::SkipEmptyParts))
                                           : Value::string(edit.text);
    if (current.exists() && !isShared(outline, edit.field, current))
        return {Edit::set({"prerequisites", indexIn(all, current), "uri"}, uri)};

    for (const Node *item : all.items) {
        if (&outline.prerequisite(type, (*item)["name"].text) == item
            && uri.matches((*item)["uri"]))
            return {Edit::set(use, Value::string((*item)["name"].text))};
    }

    const QString name =
        freeName(toQString(outline.role(edit.field.role).key.text) + u'_' + specOf(field).name,
                 [&](const QString &candidate) {
                     return outline.prerequisite({}, candidate.toStdString()).exists();
                 });
    Value added = mapOfTexts({{"name", name}, {"type", toQString(type)}});
    added.add("uri", uri);
    if (current["auth"].exists() && registryOf(addressesOf(current)) == registryOf(edit.text))
        added.add("auth", Value::borrow(current["auth"]));
    return {Edit::insert({"prerequisites"}, std::ssize(all.items), {added}),
            Edit::set(use, Value::string(name))};
}

/// Whether the text names the secret just once.
bool isUsedOnce(const Tree &tree, const QString &secret)
{
    return !secret.isEmpty() && tree.text().count("$secrets." + secret.toUtf8()) == 1;
}

std::vector<Edit> passwordEdits(const Outline &outline, const Path &path, const QString &password)
{
    const Node &secrets = outline.root()["secrets"];
    const QString current = secretNamedBy(outline.root().at(path));
    if (isUsedOnce(outline.tree(), current))
        return {Edit::set(pathOf(outline, {.field = Field::Secret, .key = current}),
                          Value::string(password))};
    const std::string name = freeName(u"docker_password"_s, [&](const QString &candidate) {
                                 return secrets.findEntry(candidate.toStdString()) != nullptr;
                             }).toStdString();
    return {Edit::set({"secrets", name}, Value::string(password)),
            Edit::set(path, Value::string(spellTag("$secrets." + name)))};
}

Result<Tree> withoutLoginPart(const Outline &outline, const Path &auth, const Path &part)
{
    const QString secret = secretNamedBy(outline.root().at(auth)["password"]);
    const Path secretPath = pathOf(outline, {.field = Field::Secret, .key = secret});
    return without(outline.tree(), part).and_then([&](const Tree &tree) -> Result<Tree> {
        return isUsedOnce(outline.tree(), secret) ? without(tree, secretPath) : tree;
    });
}

} // namespace

Result<Tree> setPrerequisite(const Outline &outline, const SetField &edit)
{
    if (edit.text.trimmed().isEmpty() && edit.field.field != Field::Image)
        return without(outline.tree(), pathOf(outline, edit.field));
    if (fieldText(outline, edit.field) == edit.text)
        return outline.tree();
    return applyAll(outline.tree(), prerequisiteEdits(outline, edit));
}

Result<Tree> setRegistryLogin(const Outline &outline, const SetField &edit)
{
    const Path path = pathOf(outline, edit.field);
    const Path auth = path.parent();
    const bool isUser = edit.field.field == Field::RegistryUser;
    if (edit.text.isEmpty())
        return withoutLoginPart(outline, auth, isUser ? auth : path);

    const Node &image = outline.root().at(auth.parent());
    if (!image.exists())
        return fail("edit-missing"_L1, Tr::tr("The role has no image yet. Choose one first."));
    std::vector<Edit> edits;
    if (isUser)
        edits = {Edit::set(path, Value::string(edit.text))};
    else if (fieldText(outline, edit.field) != edit.text
             || secretNamedBy(image["auth"]["password"]).isEmpty())
        edits = passwordEdits(outline, path, edit.text);
    // An address that names the host in another spelling is the user's to keep.
    if (const QString host = registryOf(addressesOf(image));
        !host.isEmpty() && !isServerOf(image["auth"]["registryuri"].string(), addressesOf(image)))
        edits.push_back(Edit::set(auth / "registryuri",
                                  Value::string(host == ImageReference::dockerHub
                                                    ? QString(ImageReference::dockerHubLogin)
                                                    : host)));
    return applyAll(outline.tree(), edits);
}

} // namespace jobsmith::openpai
