#pragma once

#include "net/Http.h"

#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

namespace jobsmith::test {

/// Debian's docker-registry, on a free port of 127.0.0.1.
class RealRegistry
{
public:
    enum class Access { Open, WithPassword };
    static constexpr auto password = "canary:pa&ss"; ///< Of alice.

    explicit RealRegistry(Access access);
    ~RealRegistry();
    Q_DISABLE_COPY_MOVE(RealRegistry)

    const QString &host() const { return m_host; }
    /// Pushes an image whose one layer has that size, and returns its descriptor.
    QJsonObject push(const QString &repository, const QString &tag, int layerBytes = 10);
    /// Pushes an index of images by their architecture, and returns its digest.
    QString pushIndex(const QString &repository, const QString &tag,
                      const QMap<QString, QJsonObject> &images);

private:
    Result<net::Response> send(net::Request request);
    QJsonObject pushBlob(const QString &repository, const QByteArray &bytes, const char *type);
    QJsonObject pushManifest(const QString &repository, const QString &tag, QJsonObject manifest,
                             const char *type);

    QTemporaryDir m_folder;
    QString m_host;
    QProcess m_process;
    net::HttpClient m_http{{}};
};

} // namespace jobsmith::test
