#include "targets/valohai/Api.h"

#include "core/Steps.h"
#include "core/Tr.h"
#include "formats/Format.h"
#include "net/Address.h"

#include <QJsonDocument>

namespace jobsmith::valohai {
namespace {

constexpr int mostPages = 200;

/// A errorReply may be a text, a list, or a map from fields to those.
QStringList complaintsIn(const QJsonValue &value, const QString &field = {})
{
    static const QStringList general{u"detail"_s, u"message"_s, u"non_field_errors"_s};
    if (value.isString())
        return {field.isEmpty() ? value.toString() : field + ": "_L1 + value.toString()};
    QStringList all;
    for (const QJsonValue item : value.toArray())
        all << complaintsIn(item, field);
    const QJsonObject object = value.toObject();
    for (const QString &key : object.keys()) {
        if (key != "code"_L1 || object.size() == 1)
            all << complaintsIn(object[key], general.contains(key) ? field : key);
    }
    return all;
}

void listFrom(const Api &api, const QString &path, const QList<QJsonObject> &earlier, int pagesLeft,
              const Callback<QList<QJsonObject>> &done)
{
    api.get(path, onSuccess(done, [=](const QJsonObject &page) {
                QList<QJsonObject> all = earlier;
                for (const QJsonValue item : page["results"_L1].toArray())
                    all.append(item.toObject());
                if (page["next"_L1].toString().isEmpty())
                    return done(all);
                const QUrl next =
                    api.account.addressOf(path).resolved(QUrl(page["next"_L1].toString()));
                if (pagesLeft == 0
                    || net::originOf(next) != net::originOf(api.account.profile().address))
                    return done(
                        fail("bad-reply"_L1,
                             Tr::tr("A list of %1 has no end, or goes on at another server (%2).")
                                 .arg(api.name(), net::originOf(next))));
                listFrom(api, next.toString(QUrl::FullyEncoded), all, pagesLeft - 1, done);
            }));
}

} // namespace

Result<QJsonObject> jsonOf(const QString &target, const net::Response &response,
                           const QString &token)
{
    const QJsonDocument body = QJsonDocument::fromJson(response.body);
    if (response.isSuccess() && (body.isObject() || response.body.isEmpty()))
        return body.object();
    if (response.isSuccess())
        return fail("bad-reply"_L1, Tr::tr("%1 does not answer as Valohai does.").arg(target));
    const QString said = complaintsIn(body.isArray() ? QJsonValue(body.array()) : body.object())
                             .join(u' ')
                             .replace(token, toQString(secretMask))
                             .simplified()
                             .left(1000);
    const QLatin1StringView code = response.status == 404   ? notFoundCode
                                   : response.status == 429 ? rateLimitedCode
                                   : response.status >= 500 ? "server"_L1
                                                            : "refused"_L1;
    return fail(code,
                said.isEmpty()
                    ? Tr::tr("%1 answers with the status %2.").arg(target).arg(response.status)
                    : Tr::tr("%1 says: %2").arg(target, said));
}

void Api::send(const net::Request &request, const Callback<QJsonObject> &done) const
{
    account.credentials(initiative, context,
                        onSuccess(done, [=, *this](const TokenAccount::Credentials &credentials) {
                            account.http().send(
                                account.signedRequest(request, credentials.token), context,
                                onSuccess(done, [=, *this](const net::Response &response) {
                                    if (response.status != 401)
                                        return done(jsonOf(name(), response, credentials.token));
                                    account.reject(credentials.token);
                                    send(request, done);
                                }));
                        }));
}

void Api::get(const QString &path, const Callback<QJsonObject> &done) const
{
    send({account.addressOf(path)}, done);
}

void Api::post(const QString &path, const QJsonObject &body,
               const Callback<QJsonObject> &done) const
{
    net::Request request{account.addressOf(path), "POST", {{"Content-Length", "0"}}};
    if (!body.isEmpty())
        request = {request.url,
                   "POST",
                   {{"Content-Type", "application/json"}},
                   QJsonDocument(body).toJson(QJsonDocument::Compact)};
    send(request, done);
}

void Api::list(const QString &path, const Callback<QList<QJsonObject>> &done) const
{
    listFrom(*this, path, {}, mostPages, done);
}

} // namespace jobsmith::valohai
