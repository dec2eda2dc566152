#include "formats/openpai/References.h"

#include "core/Spelling.h"
#include "core/Tr.h"
#include "formats/openpai/Fields.h"

#include <set>

namespace jobsmith::openpai {
namespace {

using yaml::Node;

void reportRepeat(const Node &name, Report &report)
{
    report.error(
        "duplicate-name"_L1,
        Tr::tr("The name \"%1\" is used above already. Rename one of the two.").arg(name.string()),
        name.range);
}

void checkPrerequisiteNames(const Outline &outline, Report &report)
{
    std::set<std::pair<std::string_view, std::string_view>> seen;
    for (const Node *item : outline.root()["prerequisites"].items) {
        const Node &name = (*item)["name"];
        if (name.isString() && !seen.emplace((*item)["type"].text, name.text).second)
            reportRepeat(name, report);
    }
}

void checkUse(const Outline &outline, std::string_view type, const Node &name,
              const std::optional<FieldRef> &field, Report &report)
{
    if (!name.isString() || outline.prerequisite(type, name.text).exists()
        || report.isFull(Severity::Error))
        return;
    const QString what = type.empty()
                             ? Tr::tr("No prerequisite is named \"%1\".").arg(name.string())
                             : Tr::tr("No prerequisite of type %1 is named \"%2\".")
                                   .arg(toQString(type), name.string());
    const QString otherwise =
        type == "dockerimage"
            ? Tr::tr(
                  "Add one under prerequisites with the image as its uri, and use its name here.")
            : Tr::tr("Add it under prerequisites.");
    const QStringList known =
        report.wantsSuggestions() ? outline.prerequisiteNames(type) : QStringList();
    report.error("unknown-prerequisite"_L1,
                 what + u' ' + didYouMean(name.string(), known, otherwise), name.range, field,
                 closestWord(name.string(), known));
}

void warnOfUnknownRoles(const Outline &outline, const Node &byRole, const QString &effect,
                        Report &report)
{
    const Node &roles = outline.root()["taskRoles"];
    for (const auto &[key, value] : byRole.entries) {
        if (!roles.isMap() || roles.findEntry(key->text) || report.isFull(Severity::Warning))
            continue;
        const QStringList known = report.wantsSuggestions() ? outline.roleNames() : QStringList();
        report.warn("unknown-role"_L1,
                    Tr::tr("There is no role \"%1\", so %2. %3")
                        .arg(key->string(), effect,
                             didYouMean(key->string(), known, Tr::tr("Remove the entry."))),
                    key->range, {}, closestWord(key->string(), known));
    }
}

void checkDeployments(const Outline &outline, Report &report)
{
    std::set<std::string_view> seen;
    QStringList names;
    for (const Node *item : outline.root()["deployments"].items) {
        const Node &name = (*item)["name"];
        if (name.isString() && !seen.insert(name.text).second)
            reportRepeat(name, report);
        names.append(name.string());
        warnOfUnknownRoles(outline, (*item)["taskRoles"], Tr::tr("these commands never run"),
                           report);
    }
    const Node &selected = outline.root()["defaults"]["deployment"];
    if (selected.isString() && !outline.deployment().exists()) {
        report.error(
            "unknown-deployment"_L1,
            Tr::tr("No deployment is named \"%1\". %2")
                .arg(selected.string(),
                     didYouMean(selected.string(), names, Tr::tr("Add it, or remove this line."))),
            selected.range, FieldRef{Field::Deployment}, closestWord(selected.string(), names));
    }
}

} // namespace

void checkReferences(const Outline &outline, Report &report)
{
    checkPrerequisiteNames(outline, report);
    for (qsizetype index = 0; index < outline.roleCount(); ++index) {
        const RoleNode role = outline.role(index);
        for (const Field field : {Field::Image, Field::Data, Field::Script, Field::Output}) {
            const std::string_view type = prerequisiteType(field);
            checkUse(outline, type, role.body[field == Field::Image ? "dockerImage" : type],
                     role.field(field), report);
        }
        for (const Node *name : role.body["prerequisites"].items)
            checkUse(outline, {}, *name, role.field(Field::Prerequisites), report);
    }
    checkDeployments(outline, report);
    warnOfUnknownRoles(outline, outline.root()["extras"]["hivedScheduler"]["taskRoles"],
                       Tr::tr("the hived scheduler refuses the job"), report);
}

} // namespace jobsmith::openpai
