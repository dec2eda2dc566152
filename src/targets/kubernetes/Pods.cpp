#include "targets/kubernetes/Pods.h"

#include "formats/kubernetes/Names.h"
#include "targets/kubernetes/Api.h"

namespace jobsmith::kubernetes {
namespace {

/// A Job may ask for millions of completions.
constexpr qint64 mostPlannedTasks = 2000;

struct RoleSize
{
    QString name;
    qint64 count;
    QString taskName = {}; ///< What Volcano calls it.
};

QList<RoleSize> rolesOf(const WorkloadKind &kind, const QJsonObject &job)
{
    const QJsonValue spec = job["spec"_L1];
    QList<RoleSize> roles;
    for (const QJsonValue task : spec["tasks"_L1].toArray()) {
        const QString name = task["name"_L1].toString(u"default%1"_s.arg(roles.size()));
        roles.append({name, task["replicas"_L1].toInteger(), name});
    }
    if (!kind.hasTaskList())
        roles = {{spec["template"_L1]["spec"_L1]["containers"_L1][0]["name"_L1].toString(),
                  spec["completions"_L1].toInteger(spec["parallelism"_L1].toInteger(1))}};

    // The note counts only while it still describes the job, which may have been edited.
    QList<RoleSize> noted;
    qint64 total = 0;
    for (const QString &part : annotationOf(job, notes::roles).split(u',', Qt::SkipEmptyParts)) {
        noted.append({part.section(u'=', 0, 0),
                      std::clamp<qint64>(part.section(u'=', 1).toLongLong(), 0, mostPlannedTasks),
                      roles.value(noted.size()).taskName});
        total += noted.last().count;
    }
    const bool holds = !kind.hasTaskList() ? total == roles.first().count
                                           : std::ranges::equal(noted, roles, {}, &RoleSize::count,
                                                                &RoleSize::count);
    return holds && !noted.isEmpty() ? noted : roles;
}

/// `position` counts the job's pods, for those that have no index.
TaskStatus placeOf(const WorkloadKind &kind, const QJsonObject &pod, const QList<RoleSize> &roles,
                   qint64 position)
{
    if (kind.hasTaskList()) {
        const QString task = pod["metadata"_L1]["labels"_L1]["volcano.sh/task-spec"_L1].toString();
        const auto role = std::ranges::find(roles, task, &RoleSize::taskName);
        return {role == roles.end() ? task : role->name,
                nameOf(pod).section(u'-', -1).toLongLong()};
    }
    const QString written = annotationOf(pod, "batch.kubernetes.io/job-completion-index"_L1);
    qint64 index = !written.isEmpty()        ? written.toLongLong()
                   : roles.first().count > 1 ? position
                                             : 0;
    qsizetype role = 0;
    for (; role < roles.size() - 1 && index >= roles[role].count; ++role)
        index -= roles[role].count;
    return {roles[role].name, index};
}

RunState stateOf(const TaskPod &task)
{
    const QString phase = task.pod["status"_L1]["phase"_L1].toString();
    const bool isDeleted = task.pod["metadata"_L1]["deletionTimestamp"_L1].isString();
    if (phase == "Succeeded"_L1)
        return RunState::Succeeded;
    if (phase == "Failed"_L1)
        return isDeleted ? RunState::Stopped : RunState::Failed;
    if (isDeleted)
        return RunState::Stopping;
    if (phase == "Unknown"_L1)
        return RunState::Unknown;
    return task.hasStarted() ? RunState::Running : RunState::Waiting;
}

bool belongsTo(const QJsonObject &job, const QJsonObject &pod)
{
    const QJsonArray owners = pod["metadata"_L1]["ownerReferences"_L1].toArray();
    return std::any_of(owners.begin(), owners.end(),
                       [&](const QJsonValue &owner) { return owner["uid"_L1] == uidOf(job); });
}

} // namespace

QJsonObject mainContainerOf(const QJsonObject &pod)
{
    for (const QJsonValue status : pod["status"_L1]["containerStatuses"_L1].toArray()) {
        if (status["name"_L1] == pod["spec"_L1]["containers"_L1][0]["name"_L1])
            return status.toObject();
    }
    return {};
}

QJsonObject TaskPod::container() const
{
    return mainContainerOf(pod);
}

QJsonObject TaskPod::termination() const
{
    const QJsonObject own = container();
    return own["state"_L1]["terminated"_L1].toObject(
        own["lastState"_L1]["terminated"_L1].toObject());
}

bool TaskPod::hasStarted() const
{
    const QJsonObject own = container();
    return own["state"_L1]["running"_L1].isObject() || !termination().isEmpty();
}

QDateTime TaskPod::startTime() const
{
    const QJsonObject own = container();
    for (const QJsonValue &state :
         {own["lastState"_L1]["terminated"_L1], own["state"_L1]["terminated"_L1],
          own["state"_L1]["running"_L1]}) {
        // A container that could not be started has the epoch there.
        if (const QDateTime start = timeOf(state["startedAt"_L1]);
            start.isValid() && start.toSecsSinceEpoch() > 0)
            return start;
    }
    return {};
}

QString TaskPod::reason() const
{
    return pod["status"_L1]["reason"_L1].toString(termination().value("reason"_L1).toString());
}

QList<TaskStatus> plannedTasks(const WorkloadKind &kind, const QJsonObject &job)
{
    QList<TaskStatus> tasks;
    for (const RoleSize &role : rolesOf(kind, job)) {
        for (qint64 index = 0; index < role.count && tasks.size() < mostPlannedTasks; ++index)
            tasks.append({role.name, index});
    }
    return tasks;
}

QList<TaskPod> taskPodsOf(const WorkloadKind &kind, const QJsonObject &job, QList<QJsonObject> pods,
                          const QList<TaskStatus> &earlier)
{
    pods.removeIf([&](const QJsonObject &pod) { return !belongsTo(job, pod); });
    std::ranges::stable_sort(pods, {}, [](const QJsonObject &pod) {
        return pod["metadata"_L1]["creationTimestamp"_L1].toString();
    });
    const QList<RoleSize> roles = rolesOf(kind, job);
    QHash<QString, TaskStatus> known;
    for (const TaskStatus &task : earlier)
        known.insert(task.label(), task);
    QHash<QString, int> earlierTries;
    QList<TaskPod> all;
    for (const QJsonObject &pod : std::as_const(pods)) {
        TaskPod task{pod, placeOf(kind, pod, roles, all.size()),
                     mainContainerOf(pod).value("restartCount"_L1).toInt()};
        TaskStatus &status = task.status;
        int &tries = earlierTries[status.label()];
        status.retries =
            std::max(tries,
                     annotationOf(pod, "batch.kubernetes.io/job-index-failure-count"_L1).toInt())
            + task.restarts;
        const QString birth = pod["metadata"_L1]["creationTimestamp"_L1].toString();
        status.incarnation = u"%1 %2 %3"_s.arg(birth, uidOf(pod)).arg(task.restarts);
        const TaskStatus before = known.value(status.label());
        if (const QStringList old = before.incarnation.split(u' ');
            old.size() == 3 && old[1] == uidOf(pod))
            status.retries = before.retries + task.restarts - old[2].toInt();
        else if (old.size() == 3 && birth > old[0])
            status.retries = std::max(status.retries, before.retries + 1 + task.restarts);
        tries = status.retries + 1;
        status.state = stateOf(task);
        if (const QJsonValue code = task.termination().value("exitCode"_L1);
            code.isDouble()
            && (status.state == RunState::Succeeded || status.state == RunState::Failed
                || task.restarts > 0))
            status.exitCode = code.toInt();
        status.ended = timeOf(task.termination().value("finishedAt"_L1));
        status.node = pod["spec"_L1]["nodeName"_L1].toString();
        status.address = pod["status"_L1]["podIP"_L1].toString();
        for (const QJsonValue port : pod["spec"_L1]["containers"_L1][0]["ports"_L1].toArray()) {
            const QString number = QString::number(port["containerPort"_L1].toInt());
            status.ports.insert(port["name"_L1].toString(number), number);
        }
        all.append(task);
    }
    return all;
}

} // namespace jobsmith::kubernetes
