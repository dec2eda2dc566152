#include "job/Capacity.h"

#include "core/Tr.h"

#include <QJsonArray>
#include <QJsonObject>

namespace jobsmith {

QStringList Capacity::queueNames() const
{
    QStringList names;
    for (const Queue &queue : queues)
        names.append(queue.name);
    return reserves ? names : QStringList();
}

const Queue *Capacity::queueOf(const Job &job) const
{
    const auto found = std::ranges::find(
        queues, job.queue.isEmpty() || !reserves ? defaultQueue : job.queue, &Queue::name);
    return found == queues.end() ? nullptr : &*found;
}

Skus Capacity::skusFor(const Job &job) const
{
    const Queue *queue = queueOf(job);
    return queue && !job.isOpportunistic ? queue->skus : skus;
}

QStringList Capacity::describe() const
{
    QStringList sizes;
    for (const Sku &sku : skus)
        sizes.append(u"%1 (%2)"_s.arg(sku.name, sku.size.describe()));
    QStringList lines;
    if (reserves && updated.isValid())
        lines << (skus.isEmpty()
                      ? Tr::tr("Default scheduler.")
                      : Tr::tr("Hived scheduler, with the SKUs %1.").arg(sizes.join(u", ")));
    for (const Queue &queue : queues) {
        QStringList shares;
        for (const Resource resource : allResources)
            shares << Tr::tr("%1 of %2")
                          .arg(amountText(queue.free()[resource]), queue.total.describe(resource));
        lines << (reserves ? Tr::tr("Free in \"%1\": %2.").arg(queue.name, shares.join(u", "))
                           : queue.total.describe());
    }
    return lines;
}

QJsonObject Capacity::toJson() const
{
    QJsonArray queueArray;
    for (const Queue &queue : queues) {
        queueArray.append(QJsonObject{{u"name"_s, queue.name},
                                      {u"total"_s, queue.total.toJson()},
                                      {u"used"_s, queue.used.toJson()},
                                      {u"skus"_s, skusToJson(queue.skus)}});
    }
    QJsonArray machineArray;
    for (const Machine &machine : machines)
        machineArray.append(QJsonArray{machine.gpus, machine.freeGpus});
    return {{u"updated"_s, updated.toString(Qt::ISODateWithMs)},
            {u"queues"_s, queueArray},
            {u"defaultQueue"_s, defaultQueue},
            {u"skus"_s, skusToJson(skus)},
            {u"machines"_s, machineArray}};
}

Capacity Capacity::fromJson(const QJsonObject &json)
{
    Capacity capacity{.updated =
                          QDateTime::fromString(json["updated"_L1].toString(), Qt::ISODateWithMs),
                      .defaultQueue = json["defaultQueue"_L1].toString(),
                      .skus = skusFromJson(json["skus"_L1])};
    for (const QJsonValue queue : json["queues"_L1].toArray()) {
        capacity.queues.append({queue["name"_L1].toString(), Resources::fromJson(queue["total"_L1]),
                                Resources::fromJson(queue["used"_L1]),
                                skusFromJson(queue["skus"_L1])});
    }
    for (const QJsonValue machine : json["machines"_L1].toArray())
        capacity.machines.append({machine[0].toDouble(), machine[1].toDouble()});
    return capacity;
}

} // namespace jobsmith
