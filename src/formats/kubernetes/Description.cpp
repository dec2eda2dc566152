#include "formats/kubernetes/Description.h"

#include "core/Tr.h"
#include "formats/kubernetes/Names.h"

#include <deque>

namespace jobsmith::kubernetes {
namespace {

using namespace schema;

// Kubernetes takes a key without a value for one that is not there.
const Rule textRule{Text | Null};
const Rule anyMap{Map | Null};
const Rule anyList{List | Null};
const Rule anything;
const Rule mapOfText{.types = Map | Null, .each = &textRule};
const Rule flagRule{.types = Boolean | Null, .offers = uncheckedFlag().offers};

Rule count(qint64 least = 0)
{
    return {.types = Integer | Null, .minimum = least};
}

Rule oneOf(std::vector<std::string_view> choices)
{
    return {.types = Text | Null, .choices = std::move(choices)};
}

Rule listOf(Rule item)
{
    static std::deque<Rule> items; // A rule only points to that of its items.
    return {.types = List | Null, .each = &items.emplace_back(std::move(item))};
}

Rule nonEmpty(Rule list)
{
    list.types = List;
    list.needsMembers = true;
    return list;
}

Rule labelRule()
{
    return {.types = Text | Null,
            .pattern = {isLabel, Tr::tr("Use up to 63 lower-case letters, digits and -.")}};
}

/// Later releases add keys, so only a slip for a known one is an error. `others` need no words.
Rule growingMapOf(std::vector<Key> keys, std::initializer_list<std::string_view> others = {})
{
    for (const std::string_view name : others)
        keys.push_back({name, {}});
    return {
        .types = Map | Null, .keys = std::move(keys), .allowsOtherKeys = true, .mayGainKeys = true};
}

Rule resourceAmounts()
{
    return {.types = Map | Null,
            .keys = {{"cpu", Tr::tr("Cores, as in 2 or 500m."), {}, Field::Cpu},
                     {"memory", Tr::tr("With a unit, as in 512Mi or 8Gi."), {}, Field::Memory},
                     {"nvidia.com/gpu",
                      Tr::tr("Whole GPUs. A request needs an equal limit."),
                      {},
                      Field::Gpu}},
            .each = &anything};
}

Rule containerRule(bool namesTask)
{
    const Rule words = listOf({Text});
    return growingMapOf(
        {{"name", Tr::tr("Unique within the pod."), labelRule(),
          namesTask ? std::optional(Field::RoleName) : std::nullopt,
          Tr::tr("Give it one, such as main.")},
         {"image",
          Tr::tr("The image to run."),
          {.types = Text, .holdsImage = true},
          Field::Image,
          Tr::tr("Name the image to run.")},
         {"command",
          Tr::tr("Replaces the image's entry point. Kubernetes fills in $(NAME) and turns $$ into "
                 "$ before any shell runs."),
          words, Field::Commands},
         {"args", Tr::tr("Follows the command, or the image's entry point."), words},
         {"workingDir", Tr::tr("The folder that the command starts in."), textRule,
          Field::WorkFolder},
         {"env", Tr::tr("Variables. In the form, <secret NAME/KEY> takes one from a Secret."),
          listOf(growingMapOf(
              {{"name", {}, {Text}, Field::Variable, Tr::tr("Name the variable.")},
               {"value",
                Tr::tr("Text. $(NAME) refers to a variable above it."),
                {Text | Null | Number | Boolean}},
               {"valueFrom", Tr::tr("A Secret's or ConfigMap's key, or a fact of the pod."),
                growingMapOf({}, {"secretKeyRef", "configMapKeyRef", "fieldRef", "resourceFieldRef",
                                  "fileKeyRef"})}})),
          Field::Variable},
         {"envFrom", Tr::tr("All keys of a Secret or ConfigMap as variables."), anyList},
         {"resources", Tr::tr("What it asks of its node."),
          growingMapOf({{"requests", Tr::tr("What is reserved for it."), resourceAmounts()},
                        {"limits", Tr::tr("The most that it may use."), resourceAmounts()}},
                       {"claims"})},
         {"ports", Tr::tr("The ports that it listens on. Each pod has an address of its own."),
          listOf(growingMapOf(
              {{"containerPort", {}, count(1), Field::Port, Tr::tr("Give the port's number.")}},
              {"name", "protocol", "hostPort", "hostIP"})),
          Field::Port},
         {"volumeMounts", Tr::tr("Where it sees the pod's volumes."),
          listOf(growingMapOf(
              {{"name", {}, {Text}, Field::Volume, Tr::tr("Name one of the pod's volumes.")},
               {"mountPath", {}, {Text}, Field::Volume, Tr::tr("Say where it appears.")}},
              {"readOnly", "subPath", "subPathExpr", "mountPropagation", "recursiveReadOnly"})),
          Field::Volume},
         {"imagePullPolicy", Tr::tr("When the node asks the registry."),
          oneOf({"IfNotPresent", "Always", "Never"})}},
        {"lifecycle", "livenessProbe", "readinessProbe", "resizePolicy", "restartPolicy",
         "restartPolicyRules", "securityContext", "startupProbe", "stdin", "stdinOnce",
         "terminationMessagePath", "terminationMessagePolicy", "tty", "volumeDevices"});
}

Key podTemplate(const WorkloadKind &kind)
{
    const bool mustEnd = !kind.allowsRestartAlways;
    const Rule pod = growingMapOf(
        {{"restartPolicy",
          Tr::tr("Never lets a pod fail. OnFailure starts its container again in place."),
          mustEnd ? oneOf({"Never", "OnFailure"}) : oneOf({"Never", "OnFailure", "Always"}),
          Field::RestartPolicy, mustEnd ? Tr::tr("Write Never or OnFailure.") : QString()},
         {"initContainers", Tr::tr("Run one after the other, before the containers."),
          listOf(containerRule(false))},
         {"containers", Tr::tr("The form shows the first; any others are sidecars."),
          nonEmpty(listOf(containerRule(!kind.hasTaskList()))), Field::Image,
          Tr::tr("Add one with a name and an image.")},
         {"volumes", Tr::tr("What containers can mount."), anyList},
         {"nodeSelector", Tr::tr("Labels that its node must have."), mapOfText},
         {"affinity", Tr::tr("Finer rules on nodes, and on other pods."), anyMap},
         {"tolerations", Tr::tr("The taints that do not keep it off a node."), anyList},
         {"imagePullSecrets", Tr::tr("Secrets with logins for private registries."), anyList},
         {"priorityClassName", Tr::tr("One of the cluster's priority classes."), textRule,
          mustEnd ? std::optional(Field::Priority) : std::nullopt},
         {"serviceAccountName", Tr::tr("Who the pod is to the API server."), textRule},
         {"hostNetwork", Tr::tr("Shares the node's address and ports."), flagRule}},
        {"activeDeadlineSeconds",
         "automountServiceAccountToken",
         "dnsConfig",
         "dnsPolicy",
         "enableServiceLinks",
         "ephemeralContainers",
         "hostAliases",
         "hostIPC",
         "hostPID",
         "hostUsers",
         "hostname",
         "hostnameOverride",
         "nodeName",
         "os",
         "overhead",
         "preemptionPolicy",
         "priority",
         "readinessGates",
         "resourceClaims",
         "resources",
         "runtimeClassName",
         "schedulerName",
         "schedulingGates",
         "schedulingGroup",
         "securityContext",
         "serviceAccount",
         "setHostnameAsFQDN",
         "shareProcessNamespace",
         "subdomain",
         "terminationGracePeriodSeconds",
         "topologySpreadConstraints"});
    return {"template",
            Tr::tr("What each pod is made from."),
            mapOf({{"metadata", Tr::tr("Labels and annotations of the pods."), anyMap},
                   {"spec", {}, pod, {}, Tr::tr("Describe the pod's containers there.")}}),
            {},
            Tr::tr("Describe the pod there.")};
}

Key policies(Field field)
{
    const Rule event{.types = Text, .offers = [](const yaml::Node &) { return policyEvents(); }};
    const Rule action{.types = Text, .offers = [](const yaml::Node &) { return policyActions(); }};
    return {
        "policies",
        Tr::tr("What Volcano does when something happens. A task's are tried before the job's."),
        listOf(mapOf(
            {{"event", Tr::tr("When the policy applies."), event, field},
             {"events", Tr::tr("Several of them."), listOf(event), field},
             {"exitCode", Tr::tr("Of the first container, instead of an event."), {Integer}, field},
             {"action", Tr::tr("What happens then."), action, field,
              Tr::tr("Say what is to happen.")},
             {"timeout", Tr::tr("How long to wait first, as in 5m."), textRule}})),
        field};
}

Rule volcanoTask()
{
    return mapOf(
        {{"name", Tr::tr("Its pods are called JOB-TASK-INDEX."), labelRule(), Field::RoleName},
         {"replicas", Tr::tr("The number of pods."), count(), Field::Instances},
         {"minAvailable", Tr::tr("How many of its pods must start together, and succeed."), count(),
          Field::RoleGangSize},
         {"maxRetry", Tr::tr("The restarts of its containers, summed, that raise TaskFailed."),
          count(-1)},
         policies(Field::RolePolicy),
         {"dependsOn", Tr::tr("Tasks that must be running first."),
          mapOf({{"name", {}, listOf({Text})}, {"iteration", Tr::tr("any or all."), textRule}})},
         {"topologyPolicy", Tr::tr("Keeps CPUs within NUMA nodes."),
          oneOf({"none", "best-effort", "restricted", "single-numa-node"})},
         {"partitionPolicy", Tr::tr("Splits its pods into groups."), anyMap},
         podTemplate(volcanoJobKind())});
}

Rule job(const WorkloadKind &kind)
{
    const Rule metadata = growingMapOf(
        {{"name",
          Tr::tr("Unique in its namespace, until the job is deleted."),
          {.types = Text | Null,
           .pattern = {isSubdomain, Tr::tr("Use lower-case letters, digits and -.")}},
          Field::Name},
         {"generateName", Tr::tr("Instead of a name: its start, to which five letters are added."),
          textRule},
         {"namespace", Tr::tr("By default that of the target's context."), labelRule(),
          Field::Namespace},
         {"labels", Tr::tr("For selecting it."), mapOfText},
         {"annotations", Tr::tr("Notes for people and programs."), mapOfText}},
        {"creationTimestamp", "deletionTimestamp", "finalizers", "generation", "managedFields",
         "ownerReferences", "resourceVersion", "selfLink", "uid"});
    const std::string_view version = kind.apiVersion.data();
    return mapOf({{"apiVersion",
                   Tr::tr("Says whose Job this is: Volcano's, or that of Kubernetes itself."),
                   {.types = Text, .choices = {version}},
                   {},
                   Tr::tr("Write %1.").arg(toQString(version))},
                  {"kind", {}, oneOf({kind.name.data()})},
                  {"metadata", {}, metadata, Field::Name, Tr::tr("Give the job's name there.")},
                  {"spec", {}, kind.describeSpec(), {}, Tr::tr("Describe the job there.")},
                  {"status", Tr::tr("Written by the cluster, and not sent.")}});
}

} // namespace

const Rule &jobDescription(const WorkloadKind &kind)
{
    static const auto rules = forEachKind(job);
    return rules.at(&kind);
}

const Rule &documentDescription()
{
    static const Rule rule = [] {
        Rule any{
            .keys = {{"apiVersion", {}, {.types = Text}}, {"kind", {}}, {"metadata", {}, anyMap}},
            .allowsOtherKeys = true,
            .variantKey = "apiVersion"};
        for (const WorkloadKind *kind : workloadKinds()) {
            any.keys.front().rule.choices.emplace_back(kind->apiVersion.data());
            any.variants.insert(any.variants.end(),
                                {kind->apiVersion.data(), &jobDescription(*kind)});
        }
        any.keys.front().rule.choices.emplace_back("v1");
        return any;
    }();
    return rule;
}

QList<Choice> policyEvents()
{
    return {{u"PodFailed"_s},  {u"PodEvicted"_s}, {u"TaskCompleted"_s}, {u"TaskFailed"_s},
            {u"PodPending"_s}, {u"Unknown"_s},    {u"JobUpdated"_s},    {u"*"_s}};
}

QList<Choice> policyActions()
{
    return {{u"RestartJob"_s},  {u"CompleteJob"_s}, {u"TerminateJob"_s},     {u"AbortJob"_s},
            {u"RestartTask"_s}, {u"RestartPod"_s},  {u"RestartPartition"_s}, {u"ResumeJob"_s}};
}

QList<Choice> pluginNames()
{
    return {{u"env"_s, Tr::tr("env: each pod's index")},
            {u"svc"_s, Tr::tr("svc: host names and host files")},
            {u"ssh"_s, Tr::tr("ssh: keys between the pods")},
            {u"pytorch"_s, Tr::tr("pytorch: MASTER_ADDR, RANK and WORLD_SIZE")},
            {u"mpi"_s, Tr::tr("mpi: MPI_HOST")},
            {u"tensorflow"_s, Tr::tr("tensorflow: TF_CONFIG")},
            {u"ray"_s},
            {u"hcclrank"_s}};
}

Rule volcanoSpec()
{
    static const Rule arguments = listOf({Text});
    Rule plugins{.types = Map | Null, .each = &arguments};
    for (const std::string_view name : {"env", "svc", "ssh", "pytorch", "mpi", "tensorflow"}) {
        const QList<Choice> known = pluginNames();
        plugins.keys.push_back({name,
                                std::ranges::find(known, toQString(name), &Choice::value)->meaning,
                                arguments, Field::Plugin});
    }
    Rule tasks = nonEmpty(listOf(volcanoTask()));
    tasks.holdsRoles = true;
    return mapOf(
        {{"schedulerName", Tr::tr("volcano, unless the cluster calls it otherwise."), textRule},
         {"queue",
          Tr::tr("The share of the cluster that it runs in."),
          {.types = Text | Null,
           .pattern = {[](std::string_view name) { return name.empty() || isSubdomain(name); },
                       Tr::tr("Use lower-case letters, digits and -.")}},
          Field::Queue},
         {"minAvailable", Tr::tr("The gang: no pod starts until this many have room."), count(),
          Field::GangSize},
         {"minSuccess", Tr::tr("The job completes once this many pods have succeeded."), count(1)},
         {"maxRetry",
          Tr::tr("Counts runs, not retries: 1 means no retry. A RestartJob policy uses them."),
          count(), Field::Retries},
         {"priorityClassName", Tr::tr("One of the cluster's priority classes."), textRule,
          Field::Priority},
         policies(Field::Policy),
         {"plugins", Tr::tr("Each with a list of arguments, which may be []."), plugins,
          Field::Plugin},
         {"volumes", Tr::tr("Claims that every pod mounts."),
          listOf(mapOf({{"mountPath", {}, {Text}, {}, Tr::tr("Say where it appears.")},
                        {"volumeClaimName", Tr::tr("A claim that exists."), textRule},
                        {"volumeClaim", Tr::tr("A claim to make."), anyMap}}))},
         {"ttlSecondsAfterFinished", Tr::tr("When the job, its pods and their logs are deleted."),
          count()},
         {"runningEstimate", Tr::tr("A hint for the scheduler, as in 2h."), textRule},
         {"networkTopology", Tr::tr("Keeps the pods close on the network."), anyMap},
         {"tasks",
          Tr::tr("Groups of identical pods."),
          tasks,
          {},
          Tr::tr("Add one with a name, replicas and a template.")}});
}

Rule batchSpec()
{
    return growingMapOf(
        {{"completions", Tr::tr("How many pods must succeed."), count(), Field::Instances},
         {"parallelism", Tr::tr("How many run at a time."), count(), Field::GangSize},
         {"completionMode", Tr::tr("Indexed gives each pod a JOB_COMPLETION_INDEX."),
          oneOf({"Indexed", "NonIndexed"})},
         {"backoffLimit", Tr::tr("How many failed pods are replaced before the job fails."),
          count(), Field::Retries},
         {"backoffLimitPerIndex", Tr::tr("The same, for each index on its own."), count()},
         {"activeDeadlineSeconds", Tr::tr("The job fails after this long."), count()},
         {"ttlSecondsAfterFinished", Tr::tr("When the job, its pods and their logs are deleted."),
          count()},
         {"suspend", Tr::tr("While true, it has no pods."), flagRule},
         podTemplate(batchJobKind())},
        {"managedBy", "manualSelector", "maxFailedIndexes", "podFailurePolicy",
         "podReplacementPolicy", "selector", "successPolicy"});
}

} // namespace jobsmith::kubernetes
