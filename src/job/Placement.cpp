#include "job/Placement.h"

#include "core/Text.h"
#include "job/Quantity.h"
#include "job/Resources.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

#include <cmath>

namespace jobsmith {
namespace {

template <typename Value>
QJsonObject objectOfMap(const QMap<QString, Value> &map)
{
    QJsonObject object;
    for (const auto &[key, value] : map.asKeyValueRange())
        object.insert(key, value);
    return object;
}

template <typename Value>
QMap<QString, Value> mapOfObject(const QJsonValue &json)
{
    QMap<QString, Value> map;
    const QVariantMap variants = json.toObject().toVariantMap();
    for (const auto &[key, value] : variants.asKeyValueRange())
        map.insert(key, qvariant_cast<Value>(value));
    return map;
}

} // namespace

QString acceleratorIn(const QStringList &names)
{
    // Nodes also offer network cards and addresses, in the same way.
    static const QRegularExpression device(
        uR"(^(?!.*(mem|cores|core$|ratio|percent|rdma)).*(gpu.*/|/.*(gpu|mig-|neuron|gaudi|tpu|ascend|npu|dcu|mlu|xpu|ipu|gcu|spyre)))"_s,
        QRegularExpression::CaseInsensitiveOption);
    const QStringList devices = names.filter(device);
    return devices.filter(u"gpu"_s).value(0, devices.value(0));
}

QString describeAmount(const QString &resource, double amount)
{
    if (resource == "cpu"_L1)
        return Resources{.cpu = amount}.describe(Resource::Cpu);
    if (resource == "memory"_L1)
        return Resources{.memoryMB = std::round(amount / bytesInMB)}.describe(Resource::Memory);
    return amountText(amount) + u' ' + resource;
}

Amounts sumOverPod(const QList<ContainerSize> &containers, Amounts ContainerSize::*side)
{
    Amounts sum;
    for (const ContainerSize &container : containers)
        add(sum, container.*side, container.runsBeforeOthers ? 0 : 1);
    for (const ContainerSize &container : containers) {
        for (const auto &[name, amount] : (container.*side).asKeyValueRange())
            sum[name] = std::max(sum[name], amount);
    }
    return sum;
}

void add(Amounts &sum, const Amounts &amounts, double factor)
{
    for (const auto &[name, amount] : amounts.asKeyValueRange())
        sum[name] += amount * factor;
}

QJsonValue amountsToJson(const Amounts &amounts)
{
    return objectOfMap(amounts);
}

Amounts amountsFromJson(const QJsonValue &json)
{
    return mapOfObject<double>(json);
}

bool Toleration::covers(const Taint &other) const
{
    return (taint.key.isEmpty() || taint.key == other.key)
           && (taint.effect.isEmpty() || taint.effect == other.effect)
           && (isForAnyValue || taint.value == other.value);
}

bool LabelRule::holdsFor(const Labels &labels) const
{
    const bool isThere = labels.contains(key);
    if (test == "Exists"_L1 || test == "DoesNotExist"_L1)
        return isThere == (test == "Exists"_L1);
    if (test == "In"_L1 || test == "NotIn"_L1)
        return (isThere && values.contains(labels[key])) == (test == "In"_L1);
    bool isNumber = false;
    const qint64 number = labels[key].toLongLong(&isNumber);
    const qint64 bound = values.value(0).toLongLong();
    return isNumber && (test == "Gt"_L1 ? number > bound : number < bound);
}

QJsonValue ClusterNode::toJson() const
{
    QJsonArray taintArray;
    for (const Taint &taint : taints)
        taintArray.append(QJsonArray{taint.key, taint.value, taint.effect});
    return QJsonObject{{u"labels"_s, objectOfMap(labels)},
                       {u"taints"_s, taintArray},
                       {u"total"_s, objectOfMap(total)},
                       {u"used"_s, objectOfMap(used)}};
}

ClusterNode ClusterNode::fromJson(const QJsonValue &json)
{
    ClusterNode node{mapOfObject<QString>(json["labels"_L1]),
                     {},
                     mapOfObject<double>(json["total"_L1]),
                     mapOfObject<double>(json["used"_L1])};
    for (const QJsonValue taint : json["taints"_L1].toArray())
        node.taints.append({taint[0].toString(), taint[1].toString(), taint[2].toString()});
    return node;
}

bool Placement::selects(const ClusterNode &node) const
{
    const auto allHold = [&](const QList<LabelRule> &all) {
        return std::ranges::all_of(
            all, [&](const LabelRule &rule) { return rule.holdsFor(node.labels); });
    };
    return allHold(rules) && (alternatives.isEmpty() || std::ranges::any_of(alternatives, allHold));
}

const Taint *Placement::obstacleOn(const ClusterNode &node) const
{
    for (const Taint &taint : node.taints) {
        // Clusters that taint nodes with the name of their device let in whoever asks for it.
        if (taint.effect != "PreferNoSchedule"_L1 && requests.value(taint.key) <= 0
            && std::ranges::none_of(tolerations,
                                    [&](const Toleration &own) { return own.covers(taint); }))
            return &taint;
    }
    return nullptr;
}

} // namespace jobsmith
