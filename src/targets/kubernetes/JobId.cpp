#include "targets/kubernetes/JobId.h"

#include "formats/kubernetes/Names.h"
#include "net/Address.h"
#include "targets/kubernetes/Api.h"

namespace jobsmith::kubernetes {

JobId JobId::of(Kind kind, const QJsonObject &job)
{
    const QString submission = annotationOf(job, notes::submission);
    return {kind, job["metadata"_L1]["namespace"_L1].toString(), nameOf(job),
            submission.isEmpty() ? uidOf(job) : submission};
}

JobId JobId::parse(const QString &text)
{
    return {text.startsWith("volcano/"_L1) ? Kind::Volcano : Kind::Batch, text.section(u'/', 1, 1),
            text.section(u'/', 2, 2), text.section(u'/', 3)};
}

QString JobId::toString() const
{
    return QStringList{kind == Kind::Volcano ? u"volcano"_s : u"batch"_s, nameSpace, name, identity}
        .join(u'/');
}

QString JobId::collection() const
{
    return collectionPath(apiVersionOf(kind), nameSpace, u"jobs"_s);
}

QString JobId::path() const
{
    return collection() + u'/' + net::escaped(name);
}

QString JobId::podsPath() const
{
    // The batch.kubernetes.io/job-name label is only there from release 1.27 on.
    const auto label = kind == Kind::Volcano ? "volcano.sh/job-name="_L1 : "job-name="_L1;
    return withParameter(collectionPath(u"v1"_s, nameSpace, u"pods"_s), "labelSelector"_L1,
                         label + name);
}

QString JobId::podPath(const QString &pod) const
{
    return collectionPath(u"v1"_s, nameSpace, u"pods"_s) + u'/' + net::escaped(pod);
}

QString JobId::eventsPath(const QString &object) const
{
    return withParameter(collectionPath(u"v1"_s, nameSpace, u"events"_s), "fieldSelector"_L1,
                         "involvedObject.name="_L1 + object);
}

QJsonObject JobId::reference(const QString &uid) const
{
    return {{u"apiVersion"_s, apiVersionOf(kind)},
            {u"kind"_s, u"Job"_s},
            {u"name"_s, name},
            {u"uid"_s, uid}};
}

QString queuesPath()
{
    return collectionPath(u"scheduling.volcano.sh/v1beta1"_s, {}, u"queues"_s);
}

} // namespace jobsmith::kubernetes
