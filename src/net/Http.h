#pragma once

#include "core/Result.h"

#include <QMap>
#include <QObject>
#include <QUrl>

#include <chrono>

class QNetworkAccessManager;
class QNetworkRequest;

namespace jobsmith::net {

constexpr qint64 maxReplyBytes = qint64(256) << 20;

/// How long a server may be silent. A whole reply may take ten times as long.
std::chrono::seconds patience();

using Headers = QMap<QByteArray, QByteArray>;

struct Request
{
    QUrl url;
    QByteArray method = "GET";
    Headers headers = {};
    QByteArray body = {};
};

struct Response
{
    int status = 0;
    Headers headers; ///< With names in lower case.
    QByteArray body;

    bool isSuccess() const { return status / 100 == 2; }
};

/// Sends HTTP requests through the system's proxy, always verifying TLS. It follows no redirect,
/// keeps no cookie, and never sends a body twice.
class HttpClient : public QObject
{
    Q_OBJECT

public:
    /// `authorities` are certificates in PEM, trusted beside the system's.
    explicit HttpClient(QByteArray authorities);

    /// Any whole reply is a success, whatever its status. A failure names the origin and no more
    /// of the address. The request is abandoned when `context` is destroyed.
    void send(const Request &request, QObject *context, const Callback<Response> &done);

private:
    QNetworkRequest toNative(const Request &request) const;

    QByteArray m_authorities;
    QNetworkAccessManager *m_network = nullptr; ///< Made on first use, since it starts threads.
};

} // namespace jobsmith::net
