#include "job/NamespaceRules.h"

#include "core/Text.h"
#include "core/Tr.h"

#include <QJsonArray>
#include <QJsonObject>

namespace jobsmith {
namespace {

using Refusal = NamespaceRules::Refusal;

/// Sums of thousandths of a core are not exact.
constexpr double slack = 1e-6;

/// The resource that a quota's amount is about, and whether it counts limits.
std::pair<QString, bool> subjectOfAmount(const QString &name)
{
    if (name.startsWith("limits."_L1))
        return {name.section(u'.', 1), true};
    return {name.startsWith("requests."_L1) ? name.section(u'.', 1) : name, false};
}

void fillIn(Amounts &own, const Amounts &defaults)
{
    Amounts all = defaults;
    all.insert(own);
    own = all;
}

std::optional<Refusal> checkRange(const SizeRange &range, const Amounts &requests,
                                  const Amounts &limits)
{
    const QString subject = range.isForPods ? Tr::tr("a pod") : Tr::tr("a container");
    for (const auto &[name, least] : range.min.asKeyValueRange()) {
        if (requests.value(name) < least - slack)
            return Refusal{name, Tr::tr("the limit range \"%1\" demands at least %2 of %3")
                                     .arg(range.name, describeAmount(name, least), subject)};
    }
    for (const auto &[name, most] : range.max.asKeyValueRange()) {
        if (!limits.contains(name) || std::max(requests.value(name), limits[name]) > most + slack)
            return Refusal{name,
                           Tr::tr("the limit range \"%1\" demands a limit of at most %2 of %3")
                               .arg(range.name, describeAmount(name, most), subject)};
    }
    for (const auto &[name, ratio] : range.maxRatio.asKeyValueRange()) {
        if (!limits.contains(name) || limits[name] > ratio * requests.value(name) + slack)
            return Refusal{
                name,
                Tr::tr(
                    "the limit range \"%1\" demands a limit for %2 of at most %3 times the request")
                    .arg(range.name, name)
                    .arg(ratio)};
    }
    return std::nullopt;
}

std::optional<Refusal> checkContainer(const NamespaceRules &rules, const Placement &pod,
                                      const ContainerSize &container)
{
    for (const auto &[name, limit] : container.limits.asKeyValueRange()) {
        if (container.requests.value(name) > limit + slack)
            return Refusal{name, Tr::tr("it requests more than the namespace's default limit of "
                                        "%1, and names no limit of its own")
                                     .arg(describeAmount(name, limit))};
    }
    for (const SizeRange &range : rules.ranges) {
        if (auto refusal = range.isForPods
                               ? std::nullopt
                               : checkRange(range, container.requests, container.limits))
            return refusal;
    }
    for (const Quota &quota : rules.quotas) {
        for (const QString &amount :
             quota.counts(pod) && !rules.hasUnseenRanges ? quota.hard.keys() : QStringList()) {
            const auto [name, isLimit] = subjectOfAmount(amount);
            if ((name == "cpu"_L1 || name == "memory"_L1)
                && !(isLimit ? container.limits : container.requests).contains(name))
                return Refusal{
                    name,
                    (isLimit
                         ? Tr::tr("the quota \"%1\" demands a limit for %2 of each container")
                         : Tr::tr("the quota \"%1\" demands a request for %2 of each container"))
                        .arg(quota.name, name)};
        }
    }
    return std::nullopt;
}

} // namespace

bool Quota::counts(const Placement &pod) const
{
    const bool isBestEffort =
        pod.requests.value(u"cpu"_s) <= 0 && pod.requests.value(u"memory"_s) <= 0;
    Labels own{{pod.hasDeadline ? u"Terminating"_s : u"NotTerminating"_s, {}},
               {isBestEffort ? u"BestEffort"_s : u"NotBestEffort"_s, {}}};
    if (!pod.priorityClass.isEmpty())
        own.insert(u"PriorityClass"_s, pod.priorityClass);
    return std::ranges::all_of(scopes, [&](const LabelRule &scope) { return scope.holdsFor(own); });
}

Amounts Quota::chargeFor(const Placement &pod) const
{
    const Amounts limits = sumOverPod(pod.containers, &ContainerSize::limits);
    Amounts charge;
    for (const QString &amount : counts(pod) ? hard.keys() : QStringList()) {
        const auto [resource, isLimit] = subjectOfAmount(amount);
        const bool countsPods = amount == "pods"_L1 || amount == "count/pods"_L1;
        charge.insert(amount, countsPods ? 1 : (isLimit ? limits : pod.requests).value(resource));
    }
    return charge;
}

Placement NamespaceRules::completed(Placement pod) const
{
    for (ContainerSize &container : pod.containers) {
        for (const SizeRange &range : ranges) {
            fillIn(container.limits, range.defaultLimits);
            fillIn(container.requests, range.defaultRequests);
        }
    }
    pod.requests = sumOverPod(pod.containers, &ContainerSize::requests);
    return pod;
}

std::optional<Refusal> NamespaceRules::refusalOf(const Placement &pod) const
{
    for (const ContainerSize &container : pod.containers) {
        if (std::optional<Refusal> refusal = checkContainer(*this, pod, container))
            return refusal;
    }
    const Amounts limits = sumOverPod(pod.containers, &ContainerSize::limits);
    for (const SizeRange &range : ranges) {
        if (auto refusal = range.isForPods ? checkRange(range, pod.requests, limits) : std::nullopt)
            return refusal;
    }
    return std::nullopt;
}

QJsonValue NamespaceRules::toJson() const
{
    QJsonArray quotaArray;
    for (const Quota &quota : quotas) {
        QJsonArray scopes;
        for (const LabelRule &scope : quota.scopes)
            scopes.append(
                QJsonArray{scope.key, scope.test, QJsonArray::fromStringList(scope.values)});
        quotaArray.append(
            QJsonArray{quota.name, amountsToJson(quota.hard), amountsToJson(quota.used), scopes});
    }
    QJsonArray rangeArray;
    for (const SizeRange &range : ranges)
        rangeArray.append(QJsonArray{range.name, range.isForPods, amountsToJson(range.min),
                                     amountsToJson(range.max), amountsToJson(range.defaultLimits),
                                     amountsToJson(range.defaultRequests),
                                     amountsToJson(range.maxRatio)});
    return QJsonObject{{u"quotas"_s, quotaArray},
                       {u"ranges"_s, rangeArray},
                       {u"hasUnseenRanges"_s, hasUnseenRanges}};
}

NamespaceRules NamespaceRules::fromJson(const QJsonValue &json)
{
    NamespaceRules rules{.hasUnseenRanges = json["hasUnseenRanges"_L1].toBool()};
    for (const QJsonValue quota : json["quotas"_L1].toArray()) {
        rules.quotas.append(
            {quota[0].toString(), amountsFromJson(quota[1]), amountsFromJson(quota[2])});
        for (const QJsonValue scope : quota[3].toArray())
            rules.quotas.last().scopes.append(
                {scope[0].toString(), scope[1].toString(), scope[2].toVariant().toStringList()});
    }
    for (const QJsonValue range : json["ranges"_L1].toArray())
        rules.ranges.append({range[0].toString(), range[1].toBool(), amountsFromJson(range[2]),
                             amountsFromJson(range[3]), amountsFromJson(range[4]),
                             amountsFromJson(range[5]), amountsFromJson(range[6])});
    return rules;
}

} // namespace jobsmith
