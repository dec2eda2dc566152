#pragma once

#include "core/Result.h"

#include <QList>

#include <map>

namespace jobsmith {

class Report;
struct Job;
namespace schema {
struct Rule;
}
namespace yaml {
struct Node;
struct Value;
} // namespace yaml

} // namespace jobsmith

namespace jobsmith::kubernetes {

class Manifest;
struct Blueprint;
struct FieldHome;

/// One kind of job that Kubernetes runs, as the format and the target both need it. Code asks a
/// kind for one of these facts, and never which kind it is.
struct WorkloadKind
{
    enum class RoleLayout {
        OneTemplate, ///< `spec.template`. The roles of a converted job share one range of indexes.
        TaskList,    ///< `spec.tasks[]`, each with a name, replicas and a template.
    };
    enum class StatusStyle {
        Conditions, ///< `Complete`, `Failed` and `Suspended` among `status.conditions`.
        Phases, ///< `status.state.phase`. A restart replaces the pods, and raises its `version`.
    };
    enum class StopMethod { Suspend, AbortCommand };

    QLatin1StringView formatId;
    QLatin1StringView runIdPrefix; ///< Of a run's `remoteId`, and so stored.
    QString title;                 ///< As in "a Volcano Job".
    QLatin1StringView apiVersion;
    QLatin1StringView name; ///< As `kind` spells it.
    QLatin1StringView plural;
    /// Whether a document is meant as one. A slip in its version is for the checks to point out.
    bool (*isMeantBy)(const yaml::Node &document);

    RoleLayout roleLayout;
    QLatin1StringView jobNameLabel;  ///< On each of its pods.
    QLatin1StringView indexVariable; ///< Holds a pod's index.
    bool isBuiltIn = false;          ///< Every cluster has it.
    bool takesVolcanoQueue = false;
    bool countsRunsAsRetries = false; ///< Its limit of retries includes the first run.
    bool allowsRestartAlways = false; ///< As its pods' restart policy, and as their default.
    StatusStyle statusStyle;
    StopMethod stopMethod;

    schema::Rule (*describeSpec)();
    QList<FieldHome> (*ownFields)();
    void (*check)(const Manifest &, Report &);
    /// Fills in the gang, the retries and the completion of a job that has its roles.
    void (*readPolicies)(const Manifest &, Job &);
    Result<yaml::Value> (*writeSpec)(Blueprint &);

    bool hasTaskList() const { return roleLayout == RoleLayout::TaskList; }
};

/// The order is that in which a document is offered to them.
const QList<const WorkloadKind *> &workloadKinds();
/// Null for a document that is no job.
const WorkloadKind *kindOf(const yaml::Node &document);

// The two that other formats are converted to.

const WorkloadKind &volcanoJobKind();
const WorkloadKind &batchJobKind();

/// `make(kind)` for each kind, to be kept in a static variable.
template <typename Make>
auto forEachKind(Make make)
{
    std::map<const WorkloadKind *, std::invoke_result_t<Make, const WorkloadKind &>> made;
    for (const WorkloadKind *kind : workloadKinds())
        made.emplace(kind, make(*kind));
    return made;
}

} // namespace jobsmith::kubernetes
