#include "targets/kubernetes/Ending.h"

#include "core/Steps.h"
#include "core/Tr.h"
#include "formats/kubernetes/Names.h"
#include "targets/kubernetes/JobState.h"
#include "targets/kubernetes/Pods.h"

#include <QDeadlineTimer>
#include <QTimer>

namespace jobsmith::kubernetes {
namespace {

using namespace std::chrono_literals;

void awaitNoPods(const Api &api, const JobId &id, const QJsonObject &job, QDeadlineTimer deadline,
                 const Callback<> &done)
{
    api.list(id.podsPath(), onSuccess(done, [=](const ObjectList &pods) {
                 const qsizetype left = taskPodsOf(*id.kind, job, pods.items).size();
                 if (left == 0)
                     return done({});
                 if (deadline.hasExpired())
                     return done(
                         fail("pods-left"_L1,
                              Tr::tr("The job is deleted, and %1 is still removing %2 of its pods.")
                                  .arg(api.name())
                                  .arg(left)));
                 QTimer::singleShot(500ms, api.context,
                                    [=] { awaitNoPods(api, id, job, deadline, done); });
             }));
}

} // namespace

void stopJob(const Api &api, const JobId &id, const QJsonObject &job, const Callback<> &done)
{
    const auto orDelete = [=](const Result<QJsonObject> &asked) {
        if (asked || !isDenial(asked.error()))
            return done(asked.map([](const QJsonObject &) {}));
        api.remove(id.path(), uidOf(job), done);
    };
    // The note tells a stop from a failure. The uid keeps the patch off a namesake.
    QJsonObject note{{notes::stopped, QDateTime::currentDateTimeUtc().toString(Qt::ISODate)}};
    const auto metadata = [&] {
        return QJsonObject{{u"uid"_s, uidOf(job)}, {u"annotations"_s, note}};
    };

    switch (id.kind->stopMethod) {
    case WorkloadKind::StopMethod::Suspend: {
        // A queue may resume a suspended job, which the deadline then ends.
        const QJsonObject spec{{u"suspend"_s, true}, {u"activeDeadlineSeconds"_s, 1}};
        return api.call("PATCH", id.path(), {{u"metadata"_s, metadata()}, {u"spec"_s, spec}},
                        orDelete);
    }
    case WorkloadKind::StopMethod::AbortCommand:
        if (!job["status"_L1]["state"_L1]["phase"_L1].isString())
            return api.remove(id.path(), uidOf(job), done);
        note.insert(notes::stoppedAfter, QString::number(conditionCountOf(job)));
        return api.call("PATCH", id.path(), {{u"metadata"_s, metadata()}},
                        [=](const Result<QJsonObject> &) { sendAbort(api, id, job, orDelete); });
    }
}

void sendAbort(const Api &api, const JobId &id, const QJsonObject &job,
               const Callback<QJsonObject> &done)
{
    const QString version = u"bus.volcano.sh/v1alpha1"_s;
    const QJsonObject target = id.reference(uidOf(job));
    const QJsonObject command{
        {u"apiVersion"_s, version},
        {u"kind"_s, u"Command"_s},
        {u"metadata"_s,
         QJsonObject{{u"generateName"_s, u"abort-"_s}, {u"ownerReferences"_s, QJsonArray{target}}}},
        {u"action"_s, u"AbortJob"_s},
        {u"target"_s, target}};
    api.call("POST", collectionPath(version, id.nameSpace, u"commands"_s), command, done);
}

void deleteJobAndPods(const Api &api, const JobId &id, const QJsonObject &job,
                      const Callback<> &done)
{
    // Pods have 30 s to end, unless they ask for more.
    api.remove(id.path(), uidOf(job), onSuccess(done, [=] {
                   awaitNoPods(api, id, job, QDeadlineTimer(3 * net::networkTimeout()), done);
               }));
}

} // namespace jobsmith::kubernetes
