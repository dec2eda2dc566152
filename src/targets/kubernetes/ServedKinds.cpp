#include "targets/kubernetes/ServedKinds.h"

#include "core/Steps.h"

namespace jobsmith::kubernetes {

void findServedKinds(const Api &api, const Callback<QList<const WorkloadKind *>> &done)
{
    const auto plurals = std::make_shared<QMap<QString, QStringList>>(); // By their API version.
    QList<Step> steps;
    for (const WorkloadKind *kind : workloadKinds()) {
        if (kind->isBuiltIn || plurals->contains(kind->apiVersion))
            continue;
        plurals->insert(kind->apiVersion, {});
        steps.append([=](const Callback<> &next) {
            const auto take = [=](const Result<QJsonObject> &group) {
                for (const QJsonValue resource :
                     group.value_or(QJsonObject()).value("resources"_L1).toArray())
                    (*plurals)[kind->apiVersion] << resource["name"_L1].toString();
                next(group || isDenial(group.error()) ? Result<>() : fail(group.error()));
            };
            api.get(collectionPath(kind->apiVersion, {}, {}), take);
        });
    }
    const auto isMissing = [plurals](const WorkloadKind *kind) {
        return !kind->isBuiltIn && !plurals->value(kind->apiVersion).contains(kind->plural);
    };
    inParallel(steps, Api::requestsAtOnce, onSuccess(done, [=] {
                   QList<const WorkloadKind *> kinds = workloadKinds();
                   kinds.removeIf(isMissing);
                   done(kinds);
               }));
}

} // namespace jobsmith::kubernetes
