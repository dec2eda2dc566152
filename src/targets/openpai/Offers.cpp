#include "targets/openpai/Offers.h"

#include "core/Steps.h"
#include "core/Tr.h"
#include "net/Address.h"
#include "targets/openpai/OpenPaiAccount.h"
#include "targets/openpai/Replies.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace jobsmith::openpai {
namespace {

constexpr int marketplacePort = 9292;
constexpr qsizetype mostStorageDetails = 30;

QUrl marketplaceItems(QUrl api)
{
    const bool isDirect = api.port() == restServerPort;
    if (isDirect)
        api.setPort(marketplacePort);
    const QString prefix = api.path().section("/rest-server"_L1, 0, 0).section("/api/v2"_L1, 0, 0);
    api.setPath(isDirect ? u"/items"_s : prefix + "/marketplace/api/items"_L1);
    return api;
}

QList<Template> templatesIn(const QJsonArray &items, const QString &cluster, const QString &user)
{
    QList<Template> all;
    for (const QJsonValue item : items) {
        // The service ignores the filters for this.
        const bool isHidden = item["isPrivate"_L1].toBool() && item["author"_L1] != user;
        const QByteArray text = item["protocol"_L1].toString().toUtf8();
        if (isHidden || !text.contains("taskRoles"))
            continue;
        all.append({.name = cluster + u'/' + item["name"_L1].toString(),
                    .title = item["name"_L1].toString(),
                    .group = cluster,
                    .description = item["summary"_L1].toString(),
                    .tried = Tr::tr("By %1, from the marketplace. Read it before you run it.")
                                 .arg(item["author"_L1].toString()),
                    .text = text});
    }
    return all;
}

} // namespace

void askForStorages(const Api &api, const Callback<QList<Storage>> &done)
{
    api.get(u"/storages"_s, onSuccess(done, [=](const QJsonObject &reply) {
                const auto all = std::make_shared<QList<Storage>>();
                for (const QJsonValue item : reply["storages"_L1].toArray()) {
                    const QString name = item["name"_L1].toString();
                    all->append({name, "/mnt/"_L1 + name, item["default"_L1].toBool(),
                                 item["share"_L1].toBool(true)});
                }
                QList<Step> steps;
                for (qsizetype index = 0; index < std::min(all->size(), mostStorageDetails);
                     ++index) {
                    steps.append([=](const Callback<> &next) {
                        // The detail holds account keys, so nothing else is taken from it.
                        api.get("/storages/"_L1 + net::escaped(all->at(index).name),
                                [=](const Result<QJsonObject> &detail) {
                                    if (detail)
                                        (*all)[index].isReadOnly =
                                            detail->value("readOnly"_L1).toBool();
                                    next({});
                                });
                    });
                }
                inSequence(steps, onSuccess(done, [=] { done(*all); }));
            }));
}

void askForTemplates(const Api &api, const Callback<QList<Template>> &done)
{
    const auto ask = [=](const TokenAccount::Credentials &credentials,
                         const Connection::Server &server) {
        const net::Request request{marketplaceItems(server.api),
                                   "GET",
                                   {{"Authorization", authorizationFor(credentials.token)}}};
        api.connection.http().send(
            request, api.context, [=](const Result<net::Response> &response) {
                if (!response)
                    return done(request.url.port() == marketplacePort ? Result<QList<Template>>()
                                                                      : fail(response.error()));
                // Without the service, the front proxy answers with 404, 502 or a page of the
                // portal.
                if (!response->isSuccess() && response->status != 404 && response->status != 502)
                    return done(fail("marketplace"_L1,
                                     Tr::tr("The marketplace of %1 answers with the status %2.")
                                         .arg(api.name(), QString::number(response->status))));
                done(templatesIn(QJsonDocument::fromJson(response->body).array(), api.name(),
                                 credentials.user));
            });
    };
    api.account.credentials(api.initiative, api.context,
                            onSuccess(done, [=](const TokenAccount::Credentials &credentials) {
                                api.connection.locate(
                                    api.context,
                                    onSuccess(done, [=](const Connection::Server &server) {
                                        ask(credentials, server);
                                    }));
                            }));
}

} // namespace jobsmith::openpai
