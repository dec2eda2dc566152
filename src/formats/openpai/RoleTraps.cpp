#include "formats/openpai/RoleTraps.h"

#include "core/Tr.h"
#include "formats/openpai/Protocol.h"
#include "formats/yamlfile/ImageCheck.h"

#include <algorithm>
#include <set>

namespace jobsmith::openpai {
namespace {

using yaml::Node;

constexpr qsizetype longestRoleName = 63;

void warnOfName(const RoleNode &role, Report &report)
{
    const std::string_view name = role.key.text;
    const bool survives =
        std::ssize(name) <= longestRoleName
        && std::ranges::all_of(name, [](char c) { return isDigit(c) || (c >= 'a' && c <= 'z'); });
    if (survives || !identifierPattern().matches(name))
        return;
    QString better = toQString(name).toLower().remove(u'_').left(longestRoleName);
    if (!identifierPattern().matches(better.toStdString()))
        better = u"worker"_s;
    report.warn("role-name"_L1,
                Tr::tr("A cluster accepts this role name, but its tasks cannot start. Use up to %1 "
                       "lower-case letters and digits, as in \"%2\".")
                    .arg(longestRoleName)
                    .arg(better),
                role.key.range, role.field(Field::RoleName), better);
}

void warnOfResources(const RoleNode &role, Report &report)
{
    struct Least
    {
        std::string_view key;
        Field field;
        qint64 amount;
    };
    for (const Least &least :
         {Least{"cpu", Field::Cpu, 1}, {"memoryMB", Field::MemoryMB, 1}, {"gpu", Field::Gpu, 0}}) {
        const Node &amount = role.body["resourcePerInstance"][least.key];
        if (amount.integer().value_or(least.amount) < least.amount) {
            report.warn("resource-amount"_L1,
                        Tr::tr("No task can run with this amount. Give \"%1\" at least %2.")
                            .arg(toQString(least.key))
                            .arg(least.amount),
                        amount.range, role.field(least.field));
        }
    }
}

void warnOfThresholds(const RoleNode &role, Report &report)
{
    const qint64 instances = role.body["instances"].integer().value_or(1);
    for (const auto &[key, value] : role.body["completion"].entries) {
        const qint64 threshold = value->integer().value_or(0);
        const FieldRef field = role.field(
            key->text == "minFailedInstances" ? Field::FailureThreshold : Field::SuccessThreshold);
        if (threshold < -1) {
            report.warn(
                "completion"_L1,
                Tr::tr("Kubernetes refuses a threshold below -1. Write -1, which means never."),
                value->range, field, u"-1"_s);
        } else if (threshold > instances && instances > 0) {
            report.warn("completion"_L1,
                        Tr::tr("The role has fewer instances than this, so the threshold is never "
                               "reached. Lower it, or write -1, which means never."),
                        value->range, field, u"-1"_s);
        }
    }
}

void warnOfSharedScript(const Outline &outline, const RoleNode &first, const RoleNode &alias,
                        Report &report)
{
    const Node &deployed = outline.deployment()["taskRoles"];
    if (!deployed.findEntry(first.key.text) && !deployed.findEntry(alias.key.text))
        return;
    report.warn("aliased-role"_L1,
                Tr::tr("This role is an alias of \"%1\", so a cluster runs the deployment commands "
                       "of each in both. Write <<: *%2 under it instead.")
                    .arg(first.key.string(), toQString(first.body.anchor)),
                alias.key.range, alias.field(Field::Commands));
}

void warnOfImage(const Node &uri, const RoleNode &role, Report &report)
{
    if (!uri.isString())
        return;
    if (trimmed(uri.text).empty()) {
        report.warn("image-empty"_L1,
                    Tr::tr("The image is empty, so no container can start. Name one."), uri.range,
                    role.field(Field::Image));
    } else {
        warnOfInvalidImage(uri, role.field(Field::Image), report);
    }
}

void warnOfSettings(const Outline &outline, const RoleNode &role, Report &report)
{
    warnOfName(role, report);
    if (role.body.isMap() && !role.body.findEntry("instances")) {
        report.warn(
            "instances-missing"_L1,
            Tr::tr(
                "Without \"instances\" a cluster fails with an internal error. Add instances: 1."),
            role.key.range, role.field(Field::Instances));
    }

    if (const Node &retries = role.body["taskRetryCount"];
        retries.integer() > 0 && outline.isGang()) {
        report.warn("task-retries-ignored"_L1,
                    Tr::tr("\"taskRetryCount\" is ignored while tasks start as a gang. Set "
                           "extras.gangAllocation to false, or use jobRetryCount."),
                    retries.range, role.field(Field::TaskRetries));
    }
    warnOfResources(role, report);
    warnOfThresholds(role, report);
}

} // namespace

void warnOfRoleTraps(const Outline &outline, Report &report)
{
    std::map<const Node *, qsizetype> firstUse;
    std::set<const Node *> images;
    for (qsizetype index = 0; index < outline.roleCount(); ++index) {
        const RoleNode role = outline.role(index);
        warnOfSettings(outline, role, report);
        if (const Node &image = outline.imageOf(role); images.insert(&image).second)
            warnOfImage(image["uri"], role, report);
        if (role.body.anchor.empty())
            continue;
        if (const auto [first, isNew] = firstUse.emplace(&role.body, index); !isNew)
            warnOfSharedScript(outline, outline.role(first->second), role, report);
    }
}

} // namespace jobsmith::openpai
