#include "targets/kubernetes/ServedKinds.h"

#include "core/Steps.h"

namespace jobsmith::kubernetes {
namespace {

/// The API versions of custom kinds that a list of groups has. Without a list, any may be there.
QStringList customVersionsIn(const QJsonArray &groups)
{
    QSet<QString> listed;
    for (const QJsonValue group : groups) {
        for (const QJsonValue version : group["versions"_L1].toArray())
            listed << version["groupVersion"_L1].toString();
    }
    QStringList versions;
    for (const WorkloadKind *kind : workloadKinds()) {
        if (!kind->isBuiltIn && (listed.isEmpty() || listed.contains(kind->apiVersion)))
            versions << kind->apiVersion;
    }
    versions.removeDuplicates();
    return versions;
}

void findKindsOf(const QStringList &apiVersions, const Api &api,
                 const Callback<QList<const WorkloadKind *>> &done)
{
    const auto served = std::make_shared<QSet<std::pair<QString, QString>>>(); // With the plural.
    QList<Step> steps;
    for (const QString &apiVersion : apiVersions) {
        steps.append([=](const Callback<> &next) {
            api.get(collectionPath(apiVersion, {}, {}), [=](const Result<QJsonObject> &group) {
                for (const QJsonValue resource :
                     group.value_or(QJsonObject()).value("resources"_L1).toArray())
                    served->insert({apiVersion, resource["name"_L1].toString()});
                next(group || isDenial(group.error()) ? Result<>() : fail(group.error()));
            });
        });
    }
    inParallel(steps, int(steps.size()), onSuccess(done, [=] {
                   QList<const WorkloadKind *> kinds = workloadKinds();
                   kinds.removeIf([&](const WorkloadKind *kind) {
                       return !kind->isBuiltIn
                              && !served->contains({kind->apiVersion, kind->plural});
                   });
                   done(kinds);
               }));
}

} // namespace

void findServedKinds(const Api &api, const Callback<QList<const WorkloadKind *>> &done)
{
    // Most clusters have few of the groups, and asking for all at once would take a connection
    // each.
    api.get(u"/apis"_s, [=](const Result<QJsonObject> &list) {
        if (!list && !isDenial(list.error()))
            return done(fail(list.error()));
        const QJsonArray groups = list.value_or(QJsonObject()).value("groups"_L1).toArray();
        findKindsOf(customVersionsIn(groups), api, done);
    });
}

} // namespace jobsmith::kubernetes
