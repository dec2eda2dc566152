#include "formats/kubernetes/VolcanoChecks.h"

#include "core/Spelling.h"
#include "core/Tr.h"
#include "formats/kubernetes/Description.h"
#include "formats/kubernetes/Policies.h"
#include "job/Quantity.h"

#include <QSet>

#include <cmath>

namespace jobsmith::kubernetes {
namespace {

using yaml::Node;

class VolcanoChecker
{
public:
    VolcanoChecker(const Manifest &manifest, Report &report)
        : m_manifest(manifest)
        , m_spec(manifest.spec())
        , m_report(report)
    {
    }

    void checkJob();

private:
    void checkChoice(const Node &node, const QList<Choice> &choices, const QString &what,
                     const FieldRef &field);
    void checkPolicies(const Node &list, const FieldRef &field);
    void checkTask(const Task &task);
    void checkPlugins();
    void checkVolumes();
    void checkDependencies();
    void warnOfEndlessFailure();

    const Manifest &m_manifest;
    const Node &m_spec;
    Report &m_report;
    QStringList m_taskNames;
};

void VolcanoChecker::checkJob()
{
    for (const Task &task : m_manifest.tasks())
        checkTask(task);
    if (const Node &gang = m_spec["minAvailable"]; gang.integer() > m_manifest.podCount())
        m_report.error("gang-too-large"_L1,
                       Tr::tr("minAvailable is more than the %1 replicas of all tasks, so the job "
                              "could never start.")
                           .arg(m_manifest.podCount()),
                       gang.range, m_manifest.field(Field::GangSize),
                       QString::number(m_manifest.podCount()));
    if (const Node &runs = m_spec["maxRetry"]; runs.integer() == 0)
        m_report.warn(
            "retry-zero"_L1,
            Tr::tr("Volcano turns maxRetry: 0 into 3. It counts runs, so write 1 for no retry."),
            runs.range, m_manifest.field(Field::Retries), u"1"_s);
    if (const Node &queue = m_spec["queue"]; queue.text == "root")
        m_report.error("wrong-value"_L1, Tr::tr("The queue root takes no jobs. Name one below it."),
                       queue.range, m_manifest.field(Field::Queue));
    checkPolicies(m_spec["policies"], m_manifest.field(Field::Policy));
    checkPlugins();
    checkVolumes();
    checkDependencies();
    warnOfEndlessFailure();
}

void VolcanoChecker::checkChoice(const Node &node, const QList<Choice> &choices,
                                 const QString &what, const FieldRef &field)
{
    QStringList known;
    for (const Choice &choice : choices)
        known.append(choice.value);
    if (node.isString() && !known.contains(node.string()))
        m_report.error("wrong-value"_L1,
                       Tr::tr("Volcano has no %1 \"%2\". %3")
                           .arg(what, node.string().left(80),
                                didYouMean(node.string(), known,
                                           Tr::tr("Use one of: %1.").arg(known.join(u", ")))),
                       node.range, field, closestWord(node.string(), known));
}

void VolcanoChecker::checkPolicies(const Node &list, const FieldRef &field)
{
    QSet<QString> seen;
    for (const Node *item : list.items) {
        const Node &policy = *item;
        if (policy.children.empty())
            continue;
        FieldRef entry = field;
        entry.key = policyKey(policy);
        const auto error = [&](const QString &message) {
            m_report.error("bad-policy"_L1, message, policy.children.front()->range, entry);
        };
        checkChoice(policy["action"], policyActions(), Tr::tr("action"), entry);
        checkChoice(policy["event"], policyEvents(), Tr::tr("event"), entry);
        for (const Node *event : policy["events"].items)
            checkChoice(*event, policyEvents(), Tr::tr("event"), entry);

        const QStringList events = eventsOf(policy);
        if (events.isEmpty() != policy["exitCode"].hasValue())
            error(Tr::tr("A policy needs either events or an exitCode, and not both."));
        if (policy["exitCode"].integer() == 0)
            error(Tr::tr("0 is no exit code for a policy. Use the event TaskCompleted."));
        for (const QString &cause : events.isEmpty() ? QStringList{entry.key} : events) {
            if (seen.contains(cause))
                error(Tr::tr("Another policy of this list is for %1 already. Remove one of them.")
                          .arg(cause.left(80)));
            else if (!events.isEmpty()
                     && (seen.contains(u"*"_s)
                         || (cause == u'*' && std::ranges::any_of(seen, [](const QString &other) {
                                 return !other.startsWith(exitCodeKey);
                             }))))
                error(Tr::tr("The event * must be the only one of its list."));
            seen.insert(cause);
        }
    }
}

void VolcanoChecker::checkTask(const Task &task)
{
    const Node &body = task.body;
    const qint64 replicas = m_manifest.replicasOf(task);
    const auto field = [&](Field which) { return m_manifest.field(which, task.index); };
    if (m_taskNames.contains(m_manifest.nameOf(task)))
        m_report.error("duplicate-name"_L1,
                       Tr::tr("Another task has this name. Give each its own."), body["name"].range,
                       field(Field::RoleName));
    m_taskNames.append(m_manifest.nameOf(task));

    if (!body["replicas"].hasValue() && !body.children.empty())
        m_report.warn("no-replicas"_L1,
                      Tr::tr("Without replicas, this task has no pods. Add replicas: 1."),
                      body.children.front()->range, field(Field::Instances));
    if (body["minAvailable"].integer() > replicas)
        m_report.error(
            "gang-too-large"_L1,
            Tr::tr("A task's minAvailable cannot be more than its %1 replicas.").arg(replicas),
            body["minAvailable"].range, field(Field::RoleGangSize), QString::number(replicas));
    if (const Node &partitions = body["partitionPolicy"];
        partitions.isMap()
        && partitions["totalPartitions"].number().value_or(0)
                   * partitions["partitionSize"].number().value_or(0)
               != double(replicas))
        m_report.error("bad-partitions"_L1,
                       Tr::tr("totalPartitions times partitionSize must be the task's %1 replicas.")
                           .arg(replicas),
                       body.findEntry("partitionPolicy")->key->range, field(Field::Instances));
    if (const Node &topology = body["topologyPolicy"];
        topology.hasValue() && topology.text != "none") {
        const Node &resources = task.container()["resources"];
        const Node &cpu =
            resources[resources["requests"]["cpu"].exists() ? "requests" : "limits"]["cpu"];
        if (const double cores = parseQuantity(cpu.string()).value_or(0);
            cores == 0 || std::trunc(cores) != cores)
            m_report.error("whole-cpus"_L1,
                           Tr::tr("With a topologyPolicy, the task must ask for whole CPUs."),
                           topology.range, field(Field::Cpu));
    }
    checkPolicies(body["policies"], field(Field::RolePolicy));
}

void VolcanoChecker::checkPlugins()
{
    for (const auto &[name, arguments] : m_spec["plugins"].entries) {
        const FieldRef field = m_manifest.field(Field::Plugin, 0, name->string());
        checkChoice(*name, pluginNames(), Tr::tr("plugin"), field);
        if (!arguments->hasValue())
            m_report.warn(
                "plugin-null"_L1,
                Tr::tr("The server drops a plugin that has no list. Write [] after the colon."),
                name->range, field);
        const QString master = m_manifest.pluginArgument(name->text, u"master"_s, u"master"_s);
        if (m_taskNames.contains(master))
            continue;
        const QString advice = Tr::tr("Name a task so, or add the argument --master=TASK.");
        if (name->text == "mpi")
            m_report.error("no-master"_L1,
                           Tr::tr("The mpi plugin needs the task \"%1\". %2").arg(master, advice),
                           name->range, field);
        else if (name->text == "pytorch")
            m_report.warn("no-master"_L1,
                          Tr::tr("The pytorch plugin does nothing without the task \"%1\". %2")
                              .arg(master, advice),
                          name->range, field);
    }
}

void VolcanoChecker::checkVolumes()
{
    QSet<QString> paths;
    for (const Node *volume : m_spec["volumes"].items) {
        const Node &path = (*volume)["mountPath"];
        if (!path.exists())
            continue;
        if (paths.contains(path.string()))
            m_report.error("bad-volume"_L1,
                           Tr::tr("Another volume has this mountPath. Give each its own."),
                           path.range);
        if ((*volume)["volumeClaim"].hasValue() == (*volume)["volumeClaimName"].hasValue())
            m_report.error(
                "bad-volume"_L1,
                Tr::tr("A volume needs either volumeClaim or volumeClaimName, and not both."),
                path.range);
        paths.insert(path.string());
    }
}

void VolcanoChecker::checkDependencies()
{
    const QSet<QString> known(m_taskNames.begin(), m_taskNames.end());
    QMultiHash<QString, const Node *> waiting; // The names that each task still waits for.
    for (const Task &task : m_manifest.tasks()) {
        for (const Node *name : task.body["dependsOn"]["name"].items) {
            if (known.contains(name->string()))
                waiting.insert(m_manifest.nameOf(task), name);
            else
                m_report.error("unknown-task"_L1,
                               Tr::tr("There is no such task. %1")
                                   .arg(didYouMean(name->string(), m_taskNames,
                                                   Tr::tr("Remove it from dependsOn."))),
                               name->range);
        }
    }
    for (qsizetype before = -1; std::exchange(before, waiting.size()) != waiting.size();) {
        const QMultiHash<QString, const Node *> now = waiting;
        waiting.removeIf([&](const auto &entry) { return !now.contains(entry.value()->string()); });
    }
    if (!waiting.isEmpty())
        m_report.error("dependency-cycle"_L1,
                       Tr::tr("These tasks wait for each other in a circle. Remove one dependsOn."),
                       std::ranges::min(waiting.values(), {}, [](const Node *name) {
                           return name->range.begin;
                       })->range);
}

void VolcanoChecker::warnOfEndlessFailure()
{
    for (const Task &task : m_manifest.tasks()) {
        if (!task.pod().isMap() || !failureAction(m_manifest, task).isEmpty())
            continue;
        const TextRange range =
            m_spec.findEntry(m_spec["policies"].exists() ? "policies" : "tasks")->key->range;
        const QString name = m_manifest.nameOf(task).left(80);
        if (restartsInPlace(task))
            return m_report.warn(
                "no-failure-policy"_L1,
                Tr::tr("There is no failure policy for %1, so a container that keeps failing is "
                       "started again for ever. Add a policy for TaskFailed.")
                    .arg(name),
                range, m_manifest.field(Field::Policy, 0, u"TaskFailed"_s));
        if (m_manifest.podCount() > 1)
            return m_report.warn(
                "no-failure-policy"_L1,
                Tr::tr("There is no failure policy for %1, so after a pod has failed the job stays "
                       "Running while any other lives. Add a policy for PodFailed.")
                    .arg(name),
                range, m_manifest.field(Field::Policy, 0, u"PodFailed"_s));
    }
}

} // namespace

void checkVolcanoJob(const Manifest &manifest, Report &report)
{
    VolcanoChecker(manifest, report).checkJob();
}

} // namespace jobsmith::kubernetes
