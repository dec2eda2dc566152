#pragma once

#include "job/Placement.h"

#include <optional>

class QJsonValue;

namespace jobsmith {

/// A ResourceQuota. Its amounts have names such as `requests.cpu`, `limits.memory` and `pods`.
struct Quota
{
    QString name;
    Amounts hard;
    Amounts used;
    /// The quota counts a pod if all of these hold. Their keys are scopes, such as `PriorityClass`.
    QList<LabelRule> scopes = {};

    bool counts(const Placement &pod) const;
    /// What one pod takes of each amount that the quota limits.
    Amounts chargeFor(const Placement &pod) const;

    bool operator==(const Quota &) const = default;
};

/// One item of a LimitRange.
struct SizeRange
{
    QString name;
    bool isForPods = false; ///< Rather than for each container.
    Amounts min = {};
    Amounts max = {};
    Amounts defaultLimits = {};
    Amounts defaultRequests = {};
    Amounts maxRatio = {}; ///< Of a limit to its request.

    bool operator==(const SizeRange &) const = default;
};

/// What a Kubernetes namespace demands of each new pod.
struct NamespaceRules
{
    struct Refusal
    {
        QString resource;
        QString reason;
    };

    QList<Quota> quotas;
    QList<SizeRange> ranges;
    bool hasUnseenRanges = false; ///< The user may not list them, and they may give defaults.

    /// The pod with the requests and limits that the namespace gives where it names none.
    Placement completed(Placement pod) const;
    /// Why a completed pod would never be admitted, however empty the namespace is.
    std::optional<Refusal> refusalOf(const Placement &pod) const;

    QJsonValue toJson() const;
    static NamespaceRules fromJson(const QJsonValue &json);

    bool operator==(const NamespaceRules &) const = default;
};

} // namespace jobsmith
