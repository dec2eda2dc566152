#include "job/NodeFit.h"

#include "core/Tr.h"
#include "job/Quantity.h"

#include <cmath>

namespace jobsmith {
namespace {

/// Sums of thousandths of a core are not exact.
constexpr double tolerance = 1e-6;

Placement placementOf(const Role &role, const NamespaceRules &rules)
{
    const Resources asked = Resources::of(role);
    const Amounts converted{{u"cpu"_s, asked.cpu},
                            {u"memory"_s, asked.memoryMB * bytesInMB},
                            {usualAccelerator, asked.gpu}};
    Placement placement =
        rules.completed(role.placement.value_or(Placement{.containers = {{converted, converted}}}));
    placement.requests.insert(u"pods"_s, 1);
    placement.requests.removeIf([](const auto &entry) { return entry.value() <= 0; });
    return placement;
}

Field fieldOfResource(const QString &name)
{
    if (name.endsWith("cpu"_L1))
        return Field::Cpu;
    if (name.endsWith("pods"_L1))
        return Field::Instances;
    return name.endsWith("memory"_L1) ? Field::MemoryMB : Field::Gpu;
}

/// How many tasks of that size go into `room`.
double placesIn(const Amounts &room, const Amounts &each)
{
    double places = std::numeric_limits<double>::max();
    for (const auto &[name, amount] : each.asKeyValueRange())
        places = std::min(places, std::floor(room.value(name) / amount + tolerance));
    return std::max(places, 0.0);
}

Amounts roomOn(const ClusterNode &node, bool isNow)
{
    Amounts room = node.total;
    add(room, node.used, isNow ? -1 : 0);
    return room;
}

class NodeJudge
{
public:
    NodeJudge(const Job &job, const Capacity &capacity, qsizetype jobIndex);

    Fit verdict();

private:
    struct Group
    {
        const Role *role;
        Placement placement;
        FieldRef where;
        QList<qsizetype> nodes = {}; ///< Those that would take one of its tasks when empty.
    };

    std::optional<Fit> checkQueue() const;
    std::optional<Fit> checkAdmission() const;
    std::optional<Fit> checkQuotas(bool isNow) const;
    std::optional<Fit> checkNodeSizes();
    Fit verdictOnRoom() const;
    std::optional<Fit> findNodes(Group &group) const;
    std::optional<Fit> checkQueueRoom(bool isNow) const;
    std::optional<Fit> checkNodeRoom(bool isNow) const;
    double leastForGang(const std::function<double(const Placement &)> &sizeOf) const;
    bool quotasHoldAll() const;
    double mostThatFit(bool isNow) const;
    double placedGreedily() const;
    static Fit never(const QString &reason, FieldRef where, Field field);

    const Job &m_job;
    const Capacity &m_capacity;
    qsizetype m_jobIndex;
    const Queue *m_queue;
    QString m_namespace;
    NamespaceRules m_rules;
    double m_gang; ///< How many tasks must have room before any starts.
    QList<Group> m_groups;
};

NodeJudge::NodeJudge(const Job &job, const Capacity &capacity, qsizetype jobIndex)
    : m_job(job)
    , m_capacity(capacity)
    , m_jobIndex(jobIndex)
    , m_queue(capacity.queueOf(job))
    , m_namespace(job.nameSpace.isEmpty() ? capacity.defaultNamespace : job.nameSpace)
    , m_rules(capacity.namespaces[m_namespace])
    , m_gang(double(
          std::min(job.taskCount(), job.gangSize.value_or(job.isGang ? job.taskCount() : 1))))
{
    for (qsizetype index = 0; index < job.roles.size(); ++index) {
        if (const Role &role = job.roles[index]; role.taskCount() > 0)
            m_groups.append({&role, placementOf(role, m_rules), {.role = index, .job = jobIndex}});
    }
}

Fit NodeJudge::never(const QString &reason, FieldRef where, Field field)
{
    where.field = field;
    return {Verdict::NeverFits, reason, {}, where};
}

Fit NodeJudge::verdict()
{
    if (m_groups.isEmpty())
        return {Verdict::Unknown, Tr::tr("The job has no tasks.")};
    const bool seesNodes = !m_capacity.nodes->isEmpty();
    std::optional<Fit> fit = checkQueue();
    fit = fit ? fit : checkAdmission();
    fit = fit ? fit : checkQuotas(false);
    fit = fit ? fit : checkQueueRoom(false);
    fit = fit || !seesNodes ? fit : checkNodeSizes();
    if (!fit && !m_capacity.problem.isEmpty())
        return {Verdict::Unknown, m_capacity.problem};
    fit = fit ? fit : checkQuotas(true);
    fit = fit ? fit : checkQueueRoom(true);
    fit = fit || !seesNodes ? fit : checkNodeRoom(true);
    return fit ? *fit : verdictOnRoom();
}

/// The verdict once no limit that the user can see stands in the way.
Fit NodeJudge::verdictOnRoom() const
{
    if (!m_capacity.blindSpot.isEmpty() || m_capacity.nodes->isEmpty())
        return {Verdict::Unknown, m_rules.quotas.isEmpty()
                                      ? m_capacity.blindSpot
                                      : Tr::tr("The quota of %1 has room for it. %2")
                                            .arg(m_namespace, m_capacity.blindSpot)};
    if (m_rules.hasUnseenRanges
        || (!m_capacity.seesAllNamespaces && !m_capacity.namespaces.contains(m_namespace)))
        return {
            Verdict::Unknown,
            Tr::tr("The nodes have room, but you may not see the quotas and limit ranges of %1.")
                .arg(m_namespace)};
    if (!m_queue && m_job.takesQueue && m_capacity.hasQueues)
        return {Verdict::Unknown,
                Tr::tr("The nodes have room, but no open queue of Volcano is to be seen.")};

    const double placed = placedGreedily();
    if (placed < m_gang)
        return {Verdict::Unknown,
                Tr::tr("The free room is scattered, and may not hold all roles at once.")};
    if (std::ranges::any_of(m_groups,
                            [](const Group &group) { return group.placement.dependsOnOtherTasks; }))
        return {Verdict::Unknown,
                Tr::tr("The nodes have room, but rules between pods are not judged here.")};
    const auto all = double(m_job.taskCount());
    if (!quotasHoldAll())
        return {Verdict::FitsNow,
                Tr::tr("It can start, but the quota of %1 does not hold all %2 tasks at once.")
                    .arg(m_namespace, amountText(all))};
    if (placed < all)
        return {Verdict::FitsNow, Tr::tr("%1 of its %2 tasks have room, which is enough to start.")
                                      .arg(amountText(placed), amountText(all))};
    return {Verdict::FitsNow,
            all == 1 ? Tr::tr("A node has room for it.")
                     : Tr::tr("The nodes have room for all %1 tasks.").arg(amountText(all))};
}

std::optional<Fit> NodeJudge::checkQueue() const
{
    const QStringList names = m_capacity.queueNames();
    if (m_queue || !m_job.takesQueue || !m_capacity.hasQueues || m_capacity.queues.isEmpty())
        return std::nullopt;
    const FieldRef field{.field = Field::Queue, .job = m_jobIndex};
    return Fit{
        Verdict::NeverFits,
        Tr::tr("The queue \"%1\" is not among those that take jobs: %2.")
            .arg(m_job.queue.isEmpty() ? m_capacity.defaultQueue : m_job.queue, names.join(u", ")),
        Fix{Tr::tr("Use %1").arg(names.first()), {{{field, names.first()}}}}, field};
}

std::optional<Fit> NodeJudge::checkAdmission() const
{
    for (const Group &group : m_groups) {
        if (const auto refusal = m_rules.refusalOf(group.placement))
            return never(Tr::tr("The namespace %1 admits no pod of %2: %3.")
                             .arg(m_namespace, group.role->name, refusal->reason),
                         group.where, fieldOfResource(refusal->resource));
    }
    return std::nullopt;
}

std::optional<Fit> NodeJudge::checkQuotas(bool isNow) const
{
    for (const Quota &quota : m_rules.quotas) {
        for (const auto &[name, limit] : quota.hard.asKeyValueRange()) {
            const auto chargeOf = [&quota, amount = name](const Placement &pod) {
                return quota.chargeFor(pod).value(amount);
            };
            const Group &largest = *std::ranges::max_element(
                m_groups, {}, [&](const Group &group) { return chargeOf(group.placement); });
            // However small the gang is, each pod must be admitted in the end.
            const double needed =
                std::max(leastForGang(chargeOf), isNow ? 0 : chargeOf(largest.placement));
            const double room = std::max(limit - (isNow ? quota.used.value(name) : 0), 0.0);
            if (needed <= room + tolerance)
                continue;
            const QString resource =
                name.startsWith("requests."_L1) || name.startsWith("limits."_L1)
                    ? name.section(u'.', 1)
                    : name;
            Fit fit = never(
                (isNow ? Tr::tr("It needs %1 at once, and the quota \"%2\" of %3 has %4 left (%5).")
                       : Tr::tr("It needs %1 at once, and the quota \"%2\" of %3 allows %4 (%5)."))
                    .arg(describeAmount(resource, needed), quota.name, m_namespace,
                         describeAmount(resource, room), name),
                largest.where, fieldOfResource(name));
            fit.verdict = isNow ? Verdict::MustWait : Verdict::NeverFits;
            return fit;
        }
    }
    return std::nullopt;
}

bool NodeJudge::quotasHoldAll() const
{
    return std::ranges::all_of(m_rules.quotas, [this](const Quota &quota) {
        Amounts left = quota.hard;
        add(left, quota.used, -1);
        Amounts charge;
        for (const Group &group : m_groups)
            add(charge, quota.chargeFor(group.placement), double(group.role->taskCount()));
        charge.removeIf([](const auto &entry) { return entry.value() <= 0; });
        return placesIn(left, charge) >= 1;
    });
}

/// The least that a gang can need: that of its most modest tasks.
double NodeJudge::leastForGang(const std::function<double(const Placement &)> &sizeOf) const
{
    std::multimap<double, double> tasksBySize;
    for (const Group &group : m_groups)
        tasksBySize.emplace(sizeOf(group.placement), double(group.role->taskCount()));
    double needed = 0;
    for (double left = m_gang; const auto &[size, count] : tasksBySize) {
        needed += size * std::min(left, count);
        left -= std::min(left, count);
    }
    return needed;
}

/// Whether the nodes could hold it if they were empty. Only a cluster of fixed size rules it out.
std::optional<Fit> NodeJudge::checkNodeSizes()
{
    std::optional<Fit> fit;
    for (Group &group : m_groups)
        fit = fit ? fit : findNodes(group);
    fit = fit ? fit : checkNodeRoom(false);
    if (!fit || fit->verdict != Verdict::NeverFits || m_capacity.mayGrow == false)
        return fit;
    return Fit{Verdict::Unknown,
               fit->reason + u' '
                   + (m_capacity.mayGrow
                          ? Tr::tr("The cluster may add nodes for it.")
                          : Tr::tr("You may not see whether the cluster adds nodes."))};
}

std::optional<Fit> NodeJudge::findNodes(Group &group) const
{
    const Placement &wanted = group.placement;
    const Taint *obstacle = nullptr;
    Amounts largest;
    for (qsizetype index = 0; index < m_capacity.nodes->size(); ++index) {
        const ClusterNode &node = m_capacity.nodes->at(index);
        if (!wanted.selects(node))
            continue;
        const bool isLargeEnough = placesIn(node.total, wanted.requests) >= 1;
        if (const Taint *taint = wanted.obstacleOn(node); taint && isLargeEnough)
            obstacle = taint;
        else if (isLargeEnough)
            group.nodes.append(index);
        for (const QString &name : wanted.requests.keys())
            largest[name] = std::max(largest[name], node.total.value(name));
    }
    const QString &role = group.role->name;
    if (!group.nodes.isEmpty())
        return std::nullopt;
    if (largest.isEmpty())
        return never(Tr::tr("No node has the labels that %1 selects.").arg(role), group.where,
                     Field::RoleName);
    if (obstacle) {
        // Kubernetes itself sets these on a node that is down or cordoned.
        Fit fit = never(
            Tr::tr("The nodes that could hold %1 have the taint %2, which it does not tolerate.")
                .arg(role, obstacle->key),
            group.where, Field::RoleName);
        fit.verdict =
            obstacle->key.startsWith("node.kubernetes.io/"_L1) ? Verdict::MustWait : fit.verdict;
        return fit;
    }
    for (const auto &[name, amount] : wanted.requests.asKeyValueRange()) {
        if (amount > largest[name] + tolerance)
            return never(
                Tr::tr("Each task of %1 needs %2, and the largest node that it may use has %3.")
                    .arg(role, describeAmount(name, amount), describeAmount(name, largest[name])),
                group.where, fieldOfResource(name));
    }
    return never(Tr::tr("No one node has all that a task of %1 needs.").arg(role), group.where,
                 Field::RoleName);
}

std::optional<Fit> NodeJudge::checkQueueRoom(bool isNow) const
{
    if (!m_queue || !m_job.takesQueue)
        return std::nullopt;
    for (const auto &[name, limit] : m_queue->limits.asKeyValueRange()) {
        const double needed = leastForGang(
            [resource = name](const Placement &pod) { return pod.requests.value(resource); });
        const double room = std::max(limit - (isNow ? m_queue->allocated.value(name) : 0), 0.0);
        if (needed <= room + tolerance)
            continue;
        const QString pattern =
            isNow ? Tr::tr("It needs %1 at once, and the queue \"%2\" has %3 left.")
                  : Tr::tr("It needs %1 at once, and the queue \"%2\" is limited to %3.");
        return Fit{
            isNow ? Verdict::MustWait : Verdict::NeverFits,
            pattern.arg(describeAmount(name, needed), m_queue->name, describeAmount(name, room)),
            {},
            FieldRef{.field = Field::Queue, .job = m_jobIndex}};
    }
    return std::nullopt;
}

/// Never too few, so it cannot rule out what fits.
double NodeJudge::mostThatFit(bool isNow) const
{
    double byRole = 0;
    QMap<qsizetype, Amounts> smallest; // By node: a task that is no larger than any it may get.
    for (const Group &group : m_groups) {
        double places = 0;
        for (const qsizetype index : group.nodes) {
            places +=
                placesIn(roomOn(m_capacity.nodes->at(index), isNow), group.placement.requests);
            Amounts &least =
                *smallest.insert(index, smallest.value(index, group.placement.requests));
            for (const QString &name : least.keys())
                least[name] = std::min(least[name], group.placement.requests.value(name));
            least.removeIf([](const auto &entry) { return entry.value() <= 0; });
        }
        byRole += std::min(places, double(group.role->taskCount()));
    }
    double byNode = 0;
    for (const auto &[index, least] : smallest.asKeyValueRange())
        byNode += placesIn(roomOn(m_capacity.nodes->at(index), isNow), least);
    return std::min(byRole, byNode);
}

std::optional<Fit> NodeJudge::checkNodeRoom(bool isNow) const
{
    const double most = mostThatFit(isNow);
    if (most >= m_gang)
        return std::nullopt;
    const Group &largest = *std::ranges::max_element(
        m_groups, {}, [](const Group &group) { return group.role->taskCount(); });
    if (!isNow)
        return never(Tr::tr("%1 tasks must start together, and the nodes can hold %2 of them.")
                         .arg(amountText(m_gang), amountText(most)),
                     largest.where, Field::Instances);
    return Fit{Verdict::MustWait,
               m_gang == 1
                   ? Tr::tr("No node that it may use has room now.")
                   : Tr::tr("%1 tasks must start together, and the nodes have room for %2 now.")
                         .arg(amountText(m_gang), amountText(most))};
}

/// Never too many, so it cannot promise what does not fit.
double NodeJudge::placedGreedily() const
{
    QList<Group> choosiestFirst = m_groups;
    std::ranges::stable_sort(choosiestFirst, {}, [](const Group &group) {
        return std::pair(group.nodes.size(), -group.placement.requests.value(u"cpu"_s));
    });
    QList<ClusterNode> nodes = *m_capacity.nodes;
    double placed = 0;
    for (const Group &group : std::as_const(choosiestFirst)) {
        auto left = double(group.role->taskCount());
        for (const qsizetype index : group.nodes) {
            const double here =
                std::min(left, placesIn(roomOn(nodes[index], true), group.placement.requests));
            add(nodes[index].used, group.placement.requests, here);
            left -= here;
            placed += here;
        }
    }
    return placed;
}

} // namespace

Fit fitOnNodes(const Job &job, const Capacity &capacity, qsizetype jobIndex)
{
    Fit fit = NodeJudge(job, capacity, jobIndex).verdict();
    fit.demand = Resources::of(job);
    return fit;
}

} // namespace jobsmith
