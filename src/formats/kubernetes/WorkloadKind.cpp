#include "formats/kubernetes/WorkloadKind.h"

#include "core/Tr.h"
#include "formats/kubernetes/Checks.h"
#include "formats/kubernetes/Description.h"
#include "formats/kubernetes/Fields.h"
#include "formats/kubernetes/Policies.h"
#include "formats/kubernetes/VolcanoChecks.h"
#include "formats/kubernetes/writing/IndexedSpec.h"
#include "formats/kubernetes/writing/VolcanoSpec.h"

namespace jobsmith::kubernetes {

const WorkloadKind &volcanoJobKind()
{
    static const WorkloadKind kind{
        .formatId = "volcano"_L1,
        .runIdPrefix = "volcano"_L1,
        .title = Tr::tr("a Volcano Job"),
        .apiVersion = "batch.volcano.sh/v1alpha1"_L1,
        .name = "Job"_L1,
        .plural = "jobs"_L1,
        .isMeantBy =
            [](const yaml::Node &document) {
                return document["kind"].text == "Job"
                       && (contains(document["apiVersion"].text, "volcano")
                           || document["spec"]["tasks"].exists());
            },
        .roleLayout = WorkloadKind::RoleLayout::TaskList,
        .jobNameLabel = "volcano.sh/job-name"_L1,
        .indexVariable = "VC_TASK_INDEX"_L1,
        .takesVolcanoQueue = true,
        .countsRunsAsRetries = true,
        .allowsRestartAlways = true,
        .statusStyle = WorkloadKind::StatusStyle::Phases,
        .stopMethod = WorkloadKind::StopMethod::AbortCommand,
        .describeSpec = volcanoSpec,
        .ownFields = volcanoHomes,
        .check = checkVolcanoJob,
        .readPolicies = readVolcanoPolicies,
        .writeSpec = writeVolcanoSpec};
    return kind;
}

const WorkloadKind &batchJobKind()
{
    static const WorkloadKind kind{
        .formatId = "kubernetes"_L1,
        .runIdPrefix = "batch"_L1,
        .title = Tr::tr("an Indexed Job"),
        .apiVersion = "batch/v1"_L1,
        .name = "Job"_L1,
        .plural = "jobs"_L1,
        .isMeantBy = [](const yaml::Node &document) { return document["kind"].text == "Job"; },
        .roleLayout = WorkloadKind::RoleLayout::OneTemplate,
        // The label batch.kubernetes.io/job-name is only there from release 1.27 on.
        .jobNameLabel = "job-name"_L1,
        .indexVariable = "JOB_COMPLETION_INDEX"_L1,
        .isBuiltIn = true,
        .statusStyle = WorkloadKind::StatusStyle::Conditions,
        .stopMethod = WorkloadKind::StopMethod::Suspend,
        .describeSpec = batchSpec,
        .ownFields = batchHomes,
        .check = checkBatchJob,
        .readPolicies = readBatchPolicies,
        .writeSpec = writeIndexedSpec};
    return kind;
}

const QList<const WorkloadKind *> &workloadKinds()
{
    static const QList<const WorkloadKind *> kinds{&volcanoJobKind(), &batchJobKind()};
    return kinds;
}

const WorkloadKind *kindOf(const yaml::Node &document)
{
    const auto found = std::ranges::find_if(
        workloadKinds(), [&](const WorkloadKind *kind) { return kind->isMeantBy(document); });
    return found == workloadKinds().end() ? nullptr : *found;
}

} // namespace jobsmith::kubernetes
