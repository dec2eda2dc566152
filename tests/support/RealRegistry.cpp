#include "support/RealRegistry.h"

#include "support/Files.h"
#include "support/TestWorkspace.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTcpServer>

namespace jobsmith::test {
namespace {

QJsonObject descriptorOf(const QByteArray &bytes, const char *type)
{
    const QByteArray hash = QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex();
    return {{u"mediaType"_s, QString::fromLatin1(type)},
            {u"size"_s, bytes.size()},
            {u"digest"_s, QString::fromLatin1("sha256:" + hash)}};
}

} // namespace

RealRegistry::RealRegistry(Access access)
{
    QTcpServer probe;
    probe.listen(QHostAddress::LocalHost);
    m_host = u"127.0.0.1:%1"_s.arg(probe.serverPort());
    probe.close();

    QString settings = u"version: 0.1\nstorage: {inmemory: {}}\nhttp: {addr: '%1'}\n"_s.arg(m_host);
    if (access == Access::WithPassword) {
        settings += u"auth: {htpasswd: {realm: test, path: '%1'}}\n"_s.arg(
            writeFile(m_folder.filePath(u"users"_s),
                      "alice:$2y$04$y3j6cXai30TID936KBYAO.Td2YNV31RHj8DQonUNcl9AqJjbDKnvC\n"));
    }
    m_process.setStandardOutputFile(QProcess::nullDevice());
    m_process.setStandardErrorFile(QProcess::nullDevice());
    m_process.start(u"docker-registry"_s,
                    {u"serve"_s, writeFile(m_folder.filePath(u"config.yml"_s), settings.toUtf8())});
    if (!QTest::qWaitFor([this] { return send({QUrl(u"/v2/"_s)}).has_value(); }, 30'000))
        qFatal("docker-registry did not start.");
}

RealRegistry::~RealRegistry()
{
    m_process.kill();
    m_process.waitForFinished();
}

Result<net::Response> RealRegistry::send(net::Request request)
{
    request.url = QUrl("http://"_L1 + m_host).resolved(request.url);
    request.headers.insert("Authorization", "Basic " + ("alice:"_ba + password).toBase64());
    return await<net::Response>(
        [&](QObject *context, const auto &done) { m_http.send(request, context, done); });
}

QJsonObject RealRegistry::pushBlob(const QString &repository, const QByteArray &bytes,
                                   const char *type)
{
    QJsonObject descriptor = descriptorOf(bytes, type);
    const QByteArray upload =
        send({QUrl(u"/v2/%1/blobs/uploads/"_s.arg(repository)), "POST"})->headers["location"];
    send({QUrl::fromEncoded(upload + "&digest=" + descriptor["digest"_L1].toString().toLatin1()),
          "PUT",
          {{"Content-Type", "application/octet-stream"}},
          bytes});
    return descriptor;
}

QJsonObject RealRegistry::pushManifest(const QString &repository, const QString &tag,
                                       QJsonObject manifest, const char *type)
{
    manifest["schemaVersion"_L1] = 2;
    manifest["mediaType"_L1] = QString::fromLatin1(type);
    const QByteArray bytes = QJsonDocument(manifest).toJson();
    const auto reply = send({QUrl(u"/v2/%1/manifests/%2"_s.arg(repository, tag)),
                             "PUT",
                             {{"Content-Type", type}},
                             bytes});
    if (!reply->isSuccess())
        qFatal("The push failed: %s", reply->body.constData());
    return descriptorOf(bytes, type);
}

QJsonObject RealRegistry::push(const QString &repository, const QString &tag, int layerBytes)
{
    const QJsonObject layer =
        pushBlob(repository, QByteArray(layerBytes, 'x'), "application/vnd.oci.image.layer.v1.tar");
    const QJsonObject config =
        pushBlob(repository, "{}", "application/vnd.oci.image.config.v1+json");
    return pushManifest(repository, tag, {{u"config"_s, config}, {u"layers"_s, QJsonArray{layer}}},
                        "application/vnd.oci.image.manifest.v1+json");
}

QString RealRegistry::pushIndex(const QString &repository, const QString &tag,
                                const QMap<QString, QJsonObject> &images)
{
    QJsonArray entries;
    for (const auto &[architecture, image] : images.asKeyValueRange()) {
        QJsonObject entry = image;
        entry["platform"_L1] =
            QJsonObject{{u"os"_s, architecture == "unknown"_L1 ? architecture : u"linux"_s},
                        {u"architecture"_s, architecture}};
        entries.append(entry);
    }
    return pushManifest(repository, tag, {{u"manifests"_s, entries}},
                        "application/vnd.oci.image.index.v1+json")
        .value("digest"_L1)
        .toString();
}

} // namespace jobsmith::test
