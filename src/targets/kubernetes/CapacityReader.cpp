#include "targets/kubernetes/CapacityReader.h"

#include "core/Steps.h"
#include "core/Tr.h"
#include "job/Quantity.h"
#include "targets/kubernetes/JobId.h"
#include "targets/kubernetes/KubeAccount.h"

namespace jobsmith::kubernetes {
namespace {

/// Beyond this, listing every pod twice a minute would be a burden on the server.
constexpr qsizetype mostNodesWithPods = 300;

Amounts amountsOf(const QJsonValue &quantities)
{
    Amounts amounts;
    const QJsonObject object = quantities.toObject();
    for (const QString &name : object.keys())
        amounts.insert(name, parseQuantity(object[name].toVariant().toString()).value_or(0));
    return amounts;
}

Resources resourcesOf(const Amounts &amounts)
{
    return {amounts.value(acceleratorIn(amounts.keys())), amounts.value(u"cpu"_s),
            std::floor(amounts.value(u"memory"_s) / bytesInMB)};
}

ClusterNode nodeOf(const QJsonObject &json)
{
    ClusterNode node{
        {{ClusterNode::nameKey, nameOf(json)}}, {}, amountsOf(json["status"_L1]["allocatable"_L1])};
    const QJsonObject labels = json["metadata"_L1]["labels"_L1].toObject();
    for (const QString &key : labels.keys())
        node.labels.insert(key, labels[key].toString());
    for (const QJsonValue taint : json["spec"_L1]["taints"_L1].toArray())
        node.taints.append({taint["key"_L1].toString(), taint["value"_L1].toString(),
                            taint["effect"_L1].toString()});
    if (json["spec"_L1]["unschedulable"_L1].toBool())
        node.taints.append({u"node.kubernetes.io/unschedulable"_s, {}, u"NoSchedule"_s});
    return node;
}

void addUse(QList<ClusterNode> &nodes, const QList<QJsonObject> &pods)
{
    QHash<QString, Amounts> byNode;
    for (const QJsonObject &pod : pods) {
        Amounts &used = byNode[pod["spec"_L1]["nodeName"_L1].toString()];
        used[u"pods"_s] += 1;
        QList<ContainerSize> sizes;
        for (const auto list : {"containers"_L1, "initContainers"_L1}) {
            for (const QJsonValue container : pod["spec"_L1][list].toArray())
                sizes.append(
                    {amountsOf(container["resources"_L1]["requests"_L1]),
                     {},
                     list == "initContainers"_L1 && container["restartPolicy"_L1] != "Always"_L1});
        }
        add(used, sumOverPod(sizes, &ContainerSize::requests));
        add(used, amountsOf(pod["spec"_L1]["overhead"_L1]));
    }
    for (ClusterNode &node : nodes)
        node.used = byNode.value(node.labels[ClusterNode::nameKey]);
}

/// Only those that take jobs: open, and without queues below them.
QList<Queue> queuesOf(const QList<QJsonObject> &all, const Amounts &cluster)
{
    QSet<QString> parents{u"root"_s};
    for (const QJsonObject &queue : all)
        parents.insert(queue["spec"_L1]["parent"_L1].toString());
    QList<Queue> queues;
    for (const QJsonObject &json : all) {
        if (parents.contains(nameOf(json))
            || json["status"_L1]["state"_L1].toString(u"Open"_s) != "Open"_L1)
            continue;
        Queue queue{.name = nameOf(json),
                    .limits = amountsOf(json["spec"_L1]["capability"_L1]),
                    .allocated = amountsOf(json["status"_L1]["allocated"_L1])};
        Amounts total = cluster;
        for (const auto &[name, limit] : queue.limits.asKeyValueRange())
            total[name] = std::min(limit, total.value(name, limit));
        queue.total = resourcesOf(total);
        queue.used = resourcesOf(queue.allocated);
        queues.append(queue);
    }
    return queues;
}

QString namespaceOf(const QJsonObject &object)
{
    return object["metadata"_L1]["namespace"_L1].toString();
}

Quota quotaOf(const QJsonObject &json)
{
    const QJsonValue spec = json["spec"_L1];
    Quota quota{nameOf(json), amountsOf(spec["hard"_L1]), amountsOf(json["status"_L1]["used"_L1])};
    for (const QJsonValue scope : spec["scopes"_L1].toArray())
        quota.scopes.append({scope.toString(), u"Exists"_s, {}});
    for (const QJsonValue rule : spec["scopeSelector"_L1]["matchExpressions"_L1].toArray())
        quota.scopes.append({rule["scopeName"_L1].toString(), rule["operator"_L1].toString(),
                             rule["values"_L1].toVariant().toStringList()});
    return quota;
}

void addRules(Capacity &capacity, const QList<QJsonObject> &quotas,
              const QList<QJsonObject> &ranges)
{
    for (const QJsonObject &quota : quotas)
        capacity.namespaces[namespaceOf(quota)].quotas.append(quotaOf(quota));
    for (const QJsonObject &range : ranges) {
        for (const QJsonValue item : range["spec"_L1]["limits"_L1].toArray()) {
            if (item["type"_L1] == "Container"_L1 || item["type"_L1] == "Pod"_L1)
                capacity.namespaces[namespaceOf(range)].ranges.append(
                    {nameOf(range), item["type"_L1] == "Pod"_L1, amountsOf(item["min"_L1]),
                     amountsOf(item["max"_L1]), amountsOf(item["default"_L1]),
                     amountsOf(item["defaultRequest"_L1]),
                     amountsOf(item["maxLimitRequestRatio"_L1])});
        }
    }
}

/// Those of all namespaces if `nameSpace` is empty. Where the user may not read all, it goes on
/// to the target's own.
void readRules(const Api &api, const QString &nameSpace, const std::shared_ptr<Capacity> &capacity,
               const Callback<> &done)
{
    api.list(collectionPath(u"v1"_s, nameSpace, u"resourcequotas"_s),
             [=](const Result<ObjectList> &quotas) {
                 if (!quotas && !isDenial(quotas.error()))
                     return done(fail(quotas.error()));
                 if (!quotas && nameSpace.isEmpty() && !capacity->defaultNamespace.isEmpty())
                     return readRules(api, capacity->defaultNamespace, capacity, done);
                 api.list(collectionPath(u"v1"_s, nameSpace, u"limitranges"_s),
                          [=](const Result<ObjectList> &ranges) {
                              if (!ranges && !isDenial(ranges.error()))
                                  return done(fail(ranges.error()));
                              capacity->seesAllNamespaces = quotas && nameSpace.isEmpty();
                              if (quotas && !nameSpace.isEmpty())
                                  capacity->namespaces.insert(nameSpace, {});
                              addRules(*capacity, quotas.value_or(ObjectList()).items,
                                       ranges.value_or(ObjectList()).items);
                              for (NamespaceRules &rules : capacity->namespaces)
                                  rules.hasUnseenRanges = !ranges;
                              done({});
                          });
             });
}

void sumUp(Capacity &capacity, const QList<QJsonObject> &queues)
{
    Amounts total;
    Amounts used;
    for (const ClusterNode &node : std::as_const(*capacity.nodes)) {
        add(total, node.total);
        add(used, node.used);
        if (node.labels.contains(u"karpenter.sh/nodepool"_s))
            capacity.mayGrow = true;
    }
    if (capacity.hasQueues)
        capacity.queues = queuesOf(queues, total);
    else if (!total.isEmpty())
        capacity.queues = {{capacity.defaultQueue, resourcesOf(total), resourcesOf(used)}};
    capacity.updated = QDateTime::currentDateTimeUtc();
}

} // namespace

void askForCapacity(const Api &api, bool usesVolcano, const Callback<Capacity> &done)
{
    const auto capacity =
        std::make_shared<Capacity>(Capacity{.defaultQueue = usesVolcano ? u"default"_s : api.name(),
                                            .nodes = QList<ClusterNode>(),
                                            .hasQueues = usesVolcano,
                                            .defaultNamespace = api.account.nameSpace()});
    const auto queues = std::make_shared<QList<QJsonObject>>();
    const auto listing = [=](const QString &path, const QString &ifDenied,
                             const std::function<void(const QList<QJsonObject> &)> &take,
                             const Callback<> &next) {
        api.list(path, [=](const Result<ObjectList> &list) {
            if (list)
                take(list->items);
            else if (!ifDenied.isEmpty())
                capacity->blindSpot = ifDenied;
            next(list || isDenial(list.error()) ? Result<>() : fail(list.error()));
        });
    };

    const Step readNodes = std::bind_front(
        listing, u"/api/v1/nodes"_s,
        Tr::tr("You may not list the nodes of %1, so whether a job has room shows only once it is "
               "submitted.")
            .arg(api.name()),
        [=](const QList<QJsonObject> &nodes) {
            std::ranges::transform(nodes, std::back_inserter(*capacity->nodes), nodeOf);
            if (nodes.isEmpty())
                capacity->blindSpot = Tr::tr("%1 has no nodes at present.").arg(api.name());
            else if (nodes.size() > mostNodesWithPods)
                capacity->blindSpot =
                    Tr::tr("%1 has over %2 nodes, so Jobsmith does not count what runs on them.")
                        .arg(api.name())
                        .arg(mostNodesWithPods);
        });
    const Step readPods = [=](const Callback<> &next) {
        if (!capacity->blindSpot.isEmpty())
            return next({});
        listing(
            withParameter(u"/api/v1/pods"_s, "fieldSelector"_L1,
                          u"status.phase!=Succeeded,status.phase!=Failed"_s),
            Tr::tr("You may not list the pods of all namespaces, so it is not known how much of "
                   "the nodes is free."),
            [=](const QList<QJsonObject> &pods) { addUse(*capacity->nodes, pods); }, next);
    };
    const Step findAutoscaler = [=](const Callback<> &next) {
        if (capacity->nodes->isEmpty())
            return next({});
        api.get(u"/api/v1/namespaces/kube-system/configmaps/cluster-autoscaler-status"_s,
                [=](const Result<QJsonObject> &status) {
                    const bool isKnown = status || status.error().code == notFoundCode;
                    capacity->mayGrow = isKnown ? std::optional(status.has_value()) : std::nullopt;
                    next({});
                });
    };
    const Step readMachines = [=](const Callback<> &next) {
        inSequence({readNodes, readPods, findAutoscaler}, next);
    };
    QList<Step> steps{readMachines, std::bind_front(readRules, api, QString(), capacity)};
    if (usesVolcano)
        steps.append(std::bind_front(listing, queuesPath(), QString(),
                                     [=](const QList<QJsonObject> &all) { *queues = all; }));
    inParallel(steps, Api::requestsAtOnce, onSuccess(done, [=] {
                   sumUp(*capacity, *queues);
                   done(*capacity);
               }));
}

} // namespace jobsmith::kubernetes
