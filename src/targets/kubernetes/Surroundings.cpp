#include "targets/kubernetes/Surroundings.h"

#include "core/Steps.h"
#include "formats/kubernetes/PodData.h"
#include "targets/kubernetes/KubeAccount.h"
#include "targets/kubernetes/Kueue.h"

#include <QJsonArray>

namespace jobsmith::kubernetes {

Surroundings Surroundings::of(const Capacity &capacity)
{
    const auto names = [&](QLatin1StringView key) {
        return capacity.details[key].toVariant().toStringList();
    };
    const QJsonValue queues = capacity.details["localQueues"_L1];
    return {queues.isObject() ? std::optional(queues.toObject()) : std::nullopt, names("claims"_L1),
            names("secrets"_L1), names("configMaps"_L1), names("kinds"_L1)};
}

QJsonObject Surroundings::toJson() const
{
    return {{u"localQueues"_s, localQueues ? QJsonValue(*localQueues) : QJsonValue()},
            {u"claims"_s, QJsonArray::fromStringList(claims)},
            {u"secrets"_s, QJsonArray::fromStringList(secrets)},
            {u"configMaps"_s, QJsonArray::fromStringList(configMaps)},
            {u"kinds"_s, QJsonArray::fromStringList(kinds)}};
}

QMap<Field, QList<Choice>> Surroundings::offers(const Capacity &capacity) const
{
    QMap<Field, QList<Choice>> all;
    const auto offer = [&](Field field, const QString &prefix, const QStringList &names) {
        for (const QString &name : names) {
            if (const Choice choice{prefix + name};
                !name.startsWith("jobsmith-"_L1) && !all[field].contains(choice))
                all[field] << choice;
        }
    };
    offer(Field::Queue, {}, localQueues.value_or(QJsonObject()).keys());
    offer(Field::Volume, u"claim:"_s, claims);
    offer(Field::PullSecrets, {}, secrets);
    offer(Field::VariableSources, u"secret:"_s, secrets);
    offer(Field::VariableSources, u"configMap:"_s, configMaps);
    for (const ClusterNode &node : capacity.nodes.value_or(QList<ClusterNode>())) {
        const auto label = std::ranges::find_if(
            gpuTypeLabels(), [&](const QString &key) { return node.labels.contains(key); });
        if (label != gpuTypeLabels().end())
            offer(Field::GpuType, label == gpuTypeLabels().begin() ? QString() : *label + u'=',
                  {node.labels[*label]});
        for (const Taint &taint : node.taints) {
            if (!taint.key.contains("kubernetes.io/"_L1))
                offer(Field::Tolerations, taint.key,
                      {taint.value.isEmpty() ? QString() : u'=' + taint.value});
        }
    }
    return all;
}

void readSurroundings(const Api &api, const Callback<Surroundings> &done)
{
    const QString nameSpace = api.account.nameSpace();
    const auto found = std::make_shared<Surroundings>();
    QList<Step> steps{[=](const Callback<> &next) {
        readLocalQueues(api, nameSpace, [=](const Result<QJsonObject> &queues) {
            if (queues)
                found->localQueues = *queues;
            next({});
        });
    }};
    for (const auto &list : {std::pair(u"persistentvolumeclaims"_s, &Surroundings::claims),
                             {u"secrets"_s, &Surroundings::secrets},
                             {u"configmaps"_s, &Surroundings::configMaps}}) {
        steps.append([=](const Callback<> &next) {
            api.listNames(collectionPath(u"v1"_s, nameSpace, list.first),
                          [=](const Result<QStringList> &names) {
                              (*found).*list.second = names.value_or(QStringList());
                              next({});
                          });
        });
    }
    inParallel(steps, Api::requestsAtOnce, onSuccess(done, [=] { done(*found); }));
}

} // namespace jobsmith::kubernetes
