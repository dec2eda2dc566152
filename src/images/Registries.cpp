#include "images/Registries.h"

#include "core/Steps.h"
#include "core/Tr.h"
#include "images/VersionOrder.h"
#include "net/Address.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLocale>
#include <QRegularExpression>

namespace jobsmith::images {
namespace {

using Answer = RegistryAccess::Answer;

constexpr int tagsOnAPage = 1000;
constexpr qsizetype mostTags = 30'000;
/// Quay gives 100 tags a page, whatever is asked for, and a page may be empty.
constexpr int mostTagPages = 1000;
constexpr auto missingCode = "image-missing"_L1;

Error refusalOf(const QString &host, const Answer &answer)
{
    const int status = answer.response.status;
    if (status == 404)
        return {missingCode, Tr::tr("%1 has no such image. Check the name and the tag.").arg(host)};
    if (status == 401 || status == 403) {
        return {
            "image-denied"_L1,
            answer.usedLogin
                ? Tr::tr("%1 refuses your login, or has no such image for you.").arg(host)
                : Tr::tr(
                      "The image is private, or not there: %1 does not say which without a login.")
                      .arg(host)};
    }
    if (status == 429)
        return {"rate-limit"_L1,
                Tr::tr("%1 has had too many requests. Try again later.").arg(host)};
    return {"registry"_L1,
            Tr::tr("%1 answers with the status %2.").arg(host, QString::number(status))};
}

tl::unexpected<Error> notARegistry(const QString &host)
{
    return fail("registry"_L1, Tr::tr("%1 does not answer as a registry does.").arg(host));
}

Presence presenceOf(const QString &host, const Result<Answer> &answer)
{
    using enum Presence::State;
    if (!answer)
        return {Unknown, answer.error().message};
    if (!answer->response.isSuccess()) {
        const Error error = refusalOf(host, *answer);
        return {error.code == missingCode ? Missing : Unknown, error.message,
                error.code == "image-denied"_L1};
    }
    // A sign-in page says 200 to anything.
    if (!answer->response.headers["content-type"].contains("json")
        && !answer->response.headers.contains("docker-content-digest"))
        return {Unknown, notARegistry(host).value().message};
    return {
        Found,
        answer->usedLogin
            ? Tr::tr("It is on %1, but only with a login. The job needs that login too.").arg(host)
            : Tr::tr("It is on %1.").arg(host),
        answer->usedLogin};
}

QString digestOf(const QByteArray &bytes)
{
    return "sha256:"_L1
           + QString::fromLatin1(
               QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex());
}

qint64 layerBytes(const QByteArray &manifest)
{
    double total = 0;
    for (const QJsonValue layer : QJsonDocument::fromJson(manifest)["layers"_L1].toArray())
        total += layer["size"_L1].toDouble();
    return qint64(std::clamp(total, 0.0, 1e18));
}

/// Empty at the last page. Old registries send no link, and are asked for what follows a full page.
QUrl nextPage(const Answer &answer, const QStringList &tags)
{
    static const QRegularExpression link(uR"(<([^>]*)>[^,]*rel="?next)"_s);
    const QString linked =
        link.match(QString::fromLatin1(answer.response.headers["link"])).captured(1);
    if (!linked.isEmpty())
        return answer.url.resolved(QUrl(linked));
    return tags.size() == tagsOnAPage
               ? QUrl(u"tags/list?n=%1&last="_s.arg(tagsOnAPage) + net::escaped(tags.last()))
               : QUrl();
}

} // namespace

QString Details::describe() const
{
    const QString size =
        Tr::tr("%1 to download")
            .arg(QLocale().formattedDataSize(downloadBytes, 1, QLocale::DataSizeSIFormat));
    return platforms.isEmpty() ? size : Tr::tr("%1; for %2").arg(size, platforms.join(u", "));
}

Registries::Registries()
    : m_http({})
    , m_access(m_http)
    , m_hub(u"https://hub.docker.com"_s)
{
}

void Registries::check(const ImageReference &image, const std::optional<Login> &login,
                       QObject *context, const std::function<void(const Presence &)> &done)
{
    m_access.ask({image, login, QUrl("./manifests/"_L1 + image.version()), "HEAD"}, context,
                 [=](const Result<Answer> &answer) { done(presenceOf(image.host, answer)); });
}

void Registries::fetchManifest(Query query, const QString &version, QObject *context,
                               const Callback<QByteArray> &done)
{
    query.url = QUrl("./manifests/"_L1 + net::escaped(version).replace("%3A"_L1, ":"_L1));
    m_access.ask(
        query, context, onSuccess(done, [=](const Answer &answer) {
            const net::Response &response = answer.response;
            if (!response.isSuccess())
                return done(fail(refusalOf(query.image.host, answer)));
            if (QJsonDocument::fromJson(response.body)["schemaVersion"_L1] != 2)
                return done(notARegistry(query.image.host));
            for (const QString &claim :
                 {version, QString::fromLatin1(response.headers["docker-content-digest"])}) {
                if (claim.startsWith("sha256:"_L1) && claim != digestOf(response.body))
                    return done(
                        fail("digest"_L1, Tr::tr("What %1 has sent does not match its digest.")
                                              .arg(query.image.host)));
            }
            done(response.body);
        }));
}

void Registries::inspect(const ImageReference &image, const std::optional<Login> &login,
                         QObject *context, const Callback<Details> &done)
{
    const Query query{image, login};
    fetchManifest(
        query, image.version(), context, onSuccess(done, [=, this](const QByteArray &top) {
            Details details{digestOf(top), layerBytes(top)};
            QString chosen;
            for (const QJsonValue entry : QJsonDocument::fromJson(top)["manifests"_L1].toArray()) {
                const QJsonValue platform = entry["platform"_L1];
                const QString name =
                    platform["os"_L1].toString() + u'/' + platform["architecture"_L1].toString();
                if (platform["os"_L1] == "unknown"_L1 || details.platforms.contains(name))
                    continue;
                details.platforms.append(name);
                if (chosen.isEmpty() || name == "linux/amd64"_L1)
                    chosen = entry["digest"_L1].toString();
            }
            if (chosen.isEmpty())
                return done(details);
            fetchManifest(query, chosen, context, onSuccess(done, [=](const QByteArray &manifest) {
                              done(
                                  Details{details.digest, layerBytes(manifest), details.platforms});
                          }));
        }));
}

void Registries::listTags(const ImageReference &image, const std::optional<Login> &login,
                          QObject *context, const Callback<Tags> &done)
{
    fetchTags({image, login, QUrl(u"tags/list?n=%1"_s.arg(tagsOnAPage))}, {}, 1, context, done);
}

void Registries::fetchTags(const Query &query, const QStringList &earlier, int page,
                           QObject *context, const Callback<Tags> &done)
{
    m_access.ask(query, context, onSuccess(done, [=, this](const Answer &answer) {
                     if (!answer.response.isSuccess())
                         return done(fail(refusalOf(query.image.host, answer)));
                     const QJsonObject list =
                         QJsonDocument::fromJson(answer.response.body).object();
                     if (!list.contains("tags"_L1))
                         return done(notARegistry(query.image.host));
                     const QStringList tags = list["tags"_L1].toVariant().toStringList();
                     QStringList all = earlier + tags;
                     all.removeDuplicates();
                     // A page with nothing new means that the links go round in a circle.
                     const QUrl next = all.size() > earlier.size() || tags.isEmpty()
                                           ? nextPage(answer, tags)
                                           : QUrl();
                     if (next.isEmpty() || all.size() >= mostTags || page == mostTagPages)
                         return done(Tags{inVersionOrder(all), !next.isEmpty()});
                     fetchTags({query.image, query.login, next}, all, page + 1, context, done);
                 }));
}

void Registries::searchHub(const QString &words, QObject *context,
                           const Callback<QList<SearchHit>> &done)
{
    if (m_searches.contains(words))
        return done(m_searches[words]);
    const QUrl url = m_hub.resolved(
        QUrl("/v2/search/repositories/?page_size=50&query="_L1 + net::escaped(words)));
    m_http.send({url}, context, onSuccess(done, [=, this](const net::Response &response) {
                    const QJsonValue results = QJsonDocument::fromJson(response.body)["results"_L1];
                    if (!results.isArray())
                        return done(response.status == 429 ? fail(refusalOf(url.host(), {response}))
                                                           : notARegistry(url.host()));
                    QList<SearchHit> hits;
                    for (const QJsonValue result : results.toArray()) {
                        if (const QString name = result["repo_name"_L1].toString();
                            ImageReference::parse(name))
                            hits.append({name, result["short_description"_L1].toString(),
                                         result["star_count"_L1].toInteger(),
                                         result["is_official"_L1].toBool()});
                    }
                    done(*m_searches.insert(words, hits));
                }));
}

} // namespace jobsmith::images
