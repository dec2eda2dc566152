#include "targets/kubernetes/Api.h"

#include "core/Steps.h"
#include "core/Tr.h"
#include "net/Address.h"
#include "targets/kubernetes/KubeAccount.h"

#include <QJsonDocument>

namespace jobsmith::kubernetes {
namespace {

constexpr qsizetype longestMessage = 2000;

Error errorOf(const Api &api, const net::Response &response)
{
    const QString said =
        QJsonDocument::fromJson(response.body)["message"_L1].toString().simplified().left(
            longestMessage);
    const QString message =
        said.isEmpty()
            ? Tr::tr("%1 answers with the status %2.").arg(api.name()).arg(response.status)
            : Tr::tr("%1 says: %2").arg(api.name(), said);
    if (response.status == 401)
        return {signInFailedCode, Tr::tr("%1 refuses the credentials. They may have expired: renew "
                                         "those in your kubeconfig or in JOBSMITH_TOKEN.")
                                      .arg(api.name())};
    static const QMap<int, QLatin1StringView> codes{
        {403, forbiddenCode}, {404, notFoundCode},    {408, "no-answer"_L1}, {409, conflictCode},
        {410, expiredCode},   {429, rateLimitedCode}, {502, "no-answer"_L1}, {504, "no-answer"_L1}};
    return {codes.value(response.status, response.status >= 500 ? "server"_L1 : "refused"_L1),
            message};
}

using Transport = std::function<void(const net::Request &, const Callback<net::Response> &)>;

void sendAuthorized(const Api &api, const net::Request &request, const Transport &transport,
                    const Callback<net::Response> &done, bool isRepeat = false)
{
    const auto judge = [=](const net::Response &response) {
        if (response.status == 401)
            api.account.reject();
        if (response.status == 401 && !isRepeat)
            return sendAuthorized(api, request, transport, done, true);
        done(response.isSuccess() ? Result<net::Response>(response) : fail(errorOf(api, response)));
    };
    api.account.authorize(
        request, api.initiative, api.context, onSuccess(done, [=](const net::Request &ready) {
            transport(ready, [=](const Result<net::Response> &response) {
                if (response || response.error().code != "untrusted-certificate"_L1)
                    return onSuccess(done, judge)(response);
                done(fail(response.error().code,
                          Tr::tr("%1. Check the certificate-authority and tls-server-name in the "
                                 "kubeconfig.")
                              .arg(response.error().message.section(". If "_L1, 0, 0))));
            });
        }));
}

/// Even for a log, the server takes no other type.
net::Request requestFor(const QString &path)
{
    return {.url = QUrl(path), .headers = {{"Accept", "application/json"}}};
}

void exchange(const Api &api, const QByteArray &method, net::Request request,
              const QJsonObject &body, const QByteArray &type, const Callback<QJsonObject> &done)
{
    request.method = method;
    if (!body.isEmpty()) {
        request.headers.insert("Content-Type", type);
        request.body = QJsonDocument(body).toJson(QJsonDocument::Compact);
    }
    const auto transport = [api](const net::Request &ready,
                                 const Callback<net::Response> &answered) {
        api.account.http().send(ready, api.context, answered);
    };
    sendAuthorized(
        api, request, transport, onSuccess(done, [api, done](const net::Response &response) {
            const QJsonDocument reply = QJsonDocument::fromJson(response.body);
            if (!reply.isObject())
                return done(fail("bad-reply"_L1, Tr::tr("%1 does not answer as Kubernetes does. "
                                                        "Check the server in the kubeconfig.")
                                                     .arg(api.name())));
            done(reply.object());
        }));
}

void listFrom(const Api &api, const QString &path, const QString &token, const ObjectList &earlier,
              int restartsLeft, const Callback<ObjectList> &done)
{
    api.get(token.isEmpty() ? path : withParameter(path, "continue"_L1, token),
            [=](const Result<QJsonObject> &page) {
                if (!page && page.error().code == expiredCode && restartsLeft > 0)
                    return listFrom(api, path, {}, {}, restartsLeft - 1, done);
                if (!page)
                    return done(fail(page.error()));
                const QString next = (*page)["metadata"_L1]["continue"_L1].toString();
                if (!page->contains("items"_L1) || (!next.isEmpty() && next == token))
                    return done(fail("bad-reply"_L1,
                                     Tr::tr("%1 does not answer with a list.").arg(api.name())));
                ObjectList all{earlier.items,
                               (*page)["metadata"_L1]["resourceVersion"_L1].toString()};
                for (const QJsonValue item : (*page)["items"_L1].toArray())
                    all.items.append(item.toObject());
                if (next.isEmpty())
                    done(all);
                else
                    listFrom(api, path, next, all, restartsLeft, done);
            });
}

} // namespace

bool isDenial(const Error &error)
{
    return error.code == notFoundCode || error.code == forbiddenCode;
}

QString Api::name() const
{
    return account.profile().name;
}

void Api::call(const QByteArray &method, const QString &path, const QJsonObject &body,
               const Callback<QJsonObject> &done) const
{
    exchange(*this, method, requestFor(path), body,
             method == "PATCH" ? "application/merge-patch+json" : "application/json", done);
}

void Api::mergeLists(const QString &path, const QJsonObject &patch,
                     const Callback<QJsonObject> &done) const
{
    exchange(*this, "PATCH", requestFor(path), patch, "application/strategic-merge-patch+json",
             done);
}

void Api::get(const QString &path, const Callback<QJsonObject> &done) const
{
    call("GET", path, {}, done);
}

void Api::remove(const QString &path, const QString &uid, const Callback<> &done) const
{
    // Without the policy, a batch/v1 Job leaves its pods running.
    const QJsonObject options{{u"propagationPolicy"_s, u"Background"_s},
                              {u"preconditions"_s, QJsonObject{{u"uid"_s, uid}}}};
    call("DELETE", withParameter(path, "propagationPolicy"_L1, u"Background"_s), options,
         [done](const Result<QJsonObject> &reply) {
             const bool isGone =
                 reply || reply.error().code == notFoundCode || reply.error().code == conflictCode;
             done(isGone ? Result<>() : fail(reply.error()));
         });
}

void Api::list(const QString &path, const Callback<ObjectList> &done, int pageSize) const
{
    listFrom(*this, withParameter(path, "limit"_L1, QString::number(pageSize)), {}, {}, 2, done);
}

void Api::listNames(const QString &path, const Callback<QStringList> &done) const
{
    net::Request request =
        requestFor(withParameter(path, "limit"_L1, QString::number(usualPageSize)));
    request.headers["Accept"] += ";as=PartialObjectMetadataList;g=meta.k8s.io;v=v1";
    exchange(*this, "GET", request, {}, {}, onSuccess(done, [done](const QJsonObject &list) {
        QStringList names;
        for (const QJsonValue item : list["items"_L1].toArray())
            names << nameOf(item.toObject());
        done(names);
    }));
}

void Api::stream(const QString &path, std::chrono::seconds longestSilence,
                 const std::function<void(const QByteArray &)> &take, const Callback<> &done) const
{
    const auto transport = [=, *this](const net::Request &ready,
                                      const Callback<net::Response> &answered) {
        account.http().stream(ready, longestSilence, context, take, answered);
    };
    sendAuthorized(*this, requestFor(path), transport, onSuccess(done, [done] { done({}); }));
}

QString withParameter(const QString &path, QLatin1StringView name, const QString &value)
{
    return path + (path.contains(u'?') ? u'&' : u'?') + name + u'=' + net::escaped(value);
}

QString collectionPath(const QString &apiVersion, const QString &nameSpace, const QString &plural)
{
    QStringList parts = apiVersion.split(u'/');
    parts.prepend(parts.size() == 1 ? u"api"_s : u"apis"_s);
    if (!nameSpace.isEmpty())
        parts << u"namespaces"_s << nameSpace;
    if (!plural.isEmpty())
        parts << plural;
    QString path;
    for (const QString &part : std::as_const(parts))
        path += u'/' + net::escaped(part);
    return path;
}

QString nameOf(const QJsonObject &object)
{
    return object["metadata"_L1]["name"_L1].toString();
}

QString uidOf(const QJsonObject &object)
{
    return object["metadata"_L1]["uid"_L1].toString();
}

QString annotationOf(const QJsonObject &object, QLatin1StringView key)
{
    return object["metadata"_L1]["annotations"_L1][key].toString();
}

QString labelOf(const QJsonObject &object, QLatin1StringView key)
{
    return object["metadata"_L1]["labels"_L1][key].toString();
}

QDateTime timeOf(const QJsonValue &value)
{
    return QDateTime::fromString(value.toString(), Qt::ISODate);
}

} // namespace jobsmith::kubernetes
