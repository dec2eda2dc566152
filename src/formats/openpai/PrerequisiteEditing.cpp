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
        const auto isIt = [&](const Node *name) { return name->text == prerequisite["name"].text; };
        if (role != field.role
            && (&prerequisiteOf(outline, {field.field, role}) == &prerequisite
                || std::ranges::any_of(outline.role(role).body["prerequisites"].items, isIt)))
            return true;
    }
    return false;
}

/// Gives the role a prerequisite of its own.
std::vector<Edit> additionEdits(const Outline &outline, const FieldRef &field, const Value &uri,
                                const Node &auth)
{
    const QString name =
        freeName(toQString(outline.role(field.role).key.text) + u'_' + specOf(field.field).name,
                 [&](const QString &candidate) {
                     return outline.prerequisite({}, candidate.toStdString()).exists();
                 });
    Value added =
        Value::stringMap({{"name", name}, {"type", toQString(prerequisiteType(field.field))}});
    added.add("uri", uri);
    if (auth.exists())
        added.add("auth", Value::borrow(auth));
    return {
        Edit::insert({"prerequisites"}, std::ssize(outline.root()["prerequisites"].items), {added}),
        Edit::set(pathOf(outline, field), Value::string(name))};
}

std::vector<Edit> prerequisiteEdits(const Outline &outline, const SetField &edit)
{
    const Field field = edit.field.field;
    const std::string_view type = prerequisiteType(field);
    const Node &all = outline.root()["prerequisites"];
    const Node &current = prerequisiteOf(outline, edit.field);
    const Path use = pathOf(outline, edit.field);
    const Value uri = field == Field::Data
                          ? Value::strings(edit.text.split(u'\n', Qt::SkipEmptyParts))
                          : Value::string(edit.text);
    if (current.exists() && !isShared(outline, edit.field, current))
        return {Edit::set({"prerequisites", indexIn(all, current), "uri"}, uri)};

    for (const Node *item : all.items) {
        if (&outline.prerequisite(type, (*item)["name"].text) == item
            && uri.matches((*item)["uri"]))
            return {Edit::set(use, Value::string((*item)["name"].text))};
    }

    const bool keepsLogin = registryOf(addressesOf(current)) == registryOf(edit.text);
    return additionEdits(outline, edit.field, uri, keepsLogin ? current["auth"] : Node::absent());
}

/// Whether the text names the secret just once.
bool isUsedOnce(const Tree &tree, const QString &secret)
{
    return !secret.isEmpty() && tree.text().count("$secrets." + secret.toUtf8()) == 1;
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

Result<Tree> setRegistryLogin(const Outline &outline, const SetField &edit)
{
    const Path path = pathOf(outline, edit.field);
    const Path auth = path.parent();
    const Node &image = outline.root().at(auth.parent());
    const bool isUser = edit.field.field == Field::RegistryUser;
    const bool isWrittenOut = !isUser && secretNamedBy(image["auth"]["password"]).isEmpty();
    if (edit.text.isEmpty() ? !image["auth"].exists()
                            : fieldText(outline, edit.field) == edit.text && !isWrittenOut)
        return outline.tree();
    const QString host = registryOf(addressesOf(image));
    if (host.isEmpty() && !edit.text.isEmpty())
        return fail("edit-missing"_L1,
                    Tr::tr("A login needs an image whose registry is known. Choose one first."));

    const auto again = [&](const Tree &tree) { return setRegistryLogin(Outline(tree), edit); };
    if (const FieldRef use{Field::Image, edit.field.role}; isShared(outline, use, image))
        return applyAll(outline.tree(),
                        additionEdits(outline, use, Value::borrow(image["uri"]), image["auth"]))
            .and_then(again);
    if (edit.text.isEmpty())
        return withoutLoginPart(outline, auth, isUser ? auth : path);
    if (hasForeignLogin(image))
        return withoutLoginPart(outline, auth, auth).and_then(again);

    std::vector<Edit> edits = isUser ? std::vector{Edit::set(path, Value::string(edit.text))}
                                     : passwordEdits(outline, path, edit.text);
    if (!image["auth"].exists())
        edits.push_back(Edit::set(auth / "registryuri",
                                  Value::string(host == ImageReference::dockerHub
                                                    ? QString(ImageReference::dockerHubLogin)
                                                    : host)));
    return applyAll(outline.tree(), edits);
}

} // namespace jobsmith::openpai
