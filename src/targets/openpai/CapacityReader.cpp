#include "targets/openpai/CapacityReader.h"

#include "core/Steps.h"
#include "net/Address.h"
#include "targets/Cluster.h"
#include "targets/openpai/Replies.h"

#include <QJsonArray>

#include <cmath>

namespace jobsmith::openpai {
namespace {

constexpr auto defaultQueue = "default"_L1;

Resources toResources(const QJsonValue &json)
{
    return {json["gpu"_L1].toDouble(), json["cpu"_L1].toDouble(),
            std::floor(json["memory"_L1].toDouble())};
}

/// Older servers have no such route, and none has an answer for an unknown virtual cluster.
void askForSkus(const Api &api, const QString &query, Skus &skus, const Callback<> &done)
{
    api.get("/cluster/sku-types"_L1 + query, [&skus, done](const Result<QJsonObject> &reply) {
        if (!reply)
            return done(isMissing(reply.error()) ? Result<>() : fail(reply.error()));
        for (const QString &name : reply->keys())
            skus.append({name, toResources((*reply)[name])});
        done({});
    });
}

/// One reading, which the callbacks of its requests keep alive.
class CapacityReading
{
public:
    CapacityReading(const Api &api, bool expectsMachines)
        : m_api(api)
        , m_expectsMachines(expectsMachines)
    {
    }

    void queues(const Callback<> &done);
    void skus(const Callback<> &done) { askForSkus(m_api, {}, m_capacity.skus, done); }
    void skusOfQueues(const Callback<> &done);
    void use(const Callback<> &done);
    void machines(const Callback<> &done);
    const Capacity &capacity() const { return m_capacity; }

private:
    Api m_api;
    bool m_expectsMachines;
    Capacity m_capacity{.updated = QDateTime::currentDateTimeUtc(), .defaultQueue = defaultQueue};
};

void CapacityReading::queues(const Callback<> &done)
{
    // The record also holds the user's private SSH key, so no more of it is kept.
    const auto take = [this, done](const QJsonObject &record) {
        if (!record["virtualCluster"_L1].isArray())
            return done(fail(unexpectedReply(m_api.name())));
        for (const QJsonValue name : record["virtualCluster"_L1].toArray())
            m_capacity.queues.append({name.toString()});
        done({});
    };
    m_api.user(onSuccess(done, [=, this](const QString &user) {
        m_api.get("/users/"_L1 + net::escaped(user), onSuccess(done, take));
    }));
}

void CapacityReading::skusOfQueues(const Callback<> &done)
{
    if (m_capacity.skus.isEmpty())
        return done({});
    QList<Step> steps;
    for (Queue &queue : m_capacity.queues) {
        steps.append([this, &queue](const Callback<> &next) {
            askForSkus(m_api, "?vc="_L1 + net::escaped(queue.name), queue.skus, next);
        });
    }
    inSequence(steps, done);
}

void CapacityReading::use(const Callback<> &done)
{
    m_api.get(u"/virtual-clusters"_s, onSuccess(done, [this, done](const QJsonObject &all) {
                  if (!all[defaultQueue]["resourcesTotal"_L1].isObject())
                      return done(fail(unexpectedReply(m_api.name())));
                  for (Queue &queue : m_capacity.queues) {
                      // Under the default scheduler, all virtual clusters draw on the same nodes.
                      const QJsonValue figures =
                          all[m_capacity.skus.isEmpty() ? QString(defaultQueue) : queue.name];
                      queue.total = toResources(figures["resourcesTotal"_L1]);
                      const QJsonValue working = figures["resourcesGuaranteed"_L1];
                      const Resources broken =
                          working.isObject() ? queue.total - toResources(working) : Resources();
                      queue.used = toResources(figures["resourcesUsed"_L1]) + broken;
                  }
                  done({});
              }));
}

void CapacityReading::machines(const Callback<> &done)
{
    // If a cluster never tells of its nodes, the verdict says what it cannot know.
    m_api.get(u"/virtual-clusters?nodes"_s, [this, done](const Result<QJsonObject> &reply) {
        if (!reply && m_expectsMachines && isTransient(reply.error()))
            return done(fail(reply.error()));
        for (const QJsonValue node : reply.value_or(QJsonObject())) {
            if (node["gpuTotal"_L1].isDouble())
                m_capacity.machines.append({node["gpuTotal"_L1].toDouble(),
                                            std::max(node["gpuAvailable"_L1].toDouble(), 0.0)});
        }
        done({});
    });
}

} // namespace

void askForCapacity(const Api &api, const Capacity &before, const Callback<Capacity> &done)
{
    const auto reading = std::make_shared<CapacityReading>(api, !before.machines.isEmpty());
    QList<Step> steps;
    for (const auto part :
         {&CapacityReading::queues, &CapacityReading::skus, &CapacityReading::skusOfQueues,
          &CapacityReading::use, &CapacityReading::machines})
        steps.append(std::bind_front(part, reading));
    inSequence(steps, onSuccess(done, [reading, done] { done(reading->capacity()); }));
}

} // namespace jobsmith::openpai
