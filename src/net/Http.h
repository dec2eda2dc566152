#pragma once

#include "core/Result.h"
#include "net/Route.h"

#include <QMap>
#include <QObject>
#include <QUrl>

#include <chrono>

class QNetworkAccessManager;
class QNetworkRequest;

namespace jobsmith::net {

constexpr qint64 maxReplyBytes = qint64(256) << 20;

/// How long a server may be silent. A whole reply may take ten times as long.
std::chrono::seconds networkTimeout();

using Headers = QMap<QByteArray, QByteArray>;
/// Gives `value`, which must hold no line break, a line of its own even if there is one of that
/// name. False where Qt cannot send that.
[[nodiscard]] bool addHeaderLine(Headers &headers, const QByteArray &name, const QByteArray &value);

struct Request
{
    QUrl url;
    QByteArray method = "GET";
    Headers headers = {};
    QByteArray body = {};
    QString bodyFile = {}; ///< Sent after `body`, and then `bodyEnd`. It may take any time.
    QByteArray bodyEnd = {};
    /// Progress of the body file if there is one, and else of a stream. The total is negative if
    /// unknown.
    std::function<void(qint64 bytes, qint64 total)> onProgress = {};

    bool hasBody() const { return !body.isEmpty() || !bodyFile.isEmpty(); }
};

struct Response
{
    int status = 0;
    Headers headers; ///< With names in lower case.
    QByteArray body;

    bool isSuccess() const { return status / 100 == 2; }
};

/// Sends HTTP requests. It follows no redirect, keeps no cookie, and never sends a body twice.
class HttpClient : public QObject
{
    Q_OBJECT

public:
    explicit HttpClient(Route route);

    /// Requests that are under way keep the one that they have.
    void setRoute(const Route &route);
    const Route &route() const { return m_route; }

    /// Any whole reply is a success, whatever its status. A failure names the origin and no more
    /// of the address. The request is abandoned when `context` is destroyed.
    void send(const Request &request, QObject *context, const Callback<Response> &done);

    /// Passes the body of a success on as it comes, starting with an empty part. Any other reply
    /// is whole in `done`. It fails after `longestSilence`, and when the computer has slept.
    void stream(const Request &request, std::chrono::seconds longestSilence, QObject *context,
                const std::function<void(const QByteArray &)> &take,
                const Callback<Response> &done);

private:
    QNetworkRequest toNative(const Request &request);
    QNetworkAccessManager *makeManager();
    QNetworkAccessManager &managerForStream();

    Route m_route;
    std::shared_ptr<const QNetworkRequest> m_blankRequest; ///< Of the route, made on first use.
    QNetworkAccessManager *m_network = nullptr; ///< Made on first use, since it starts threads.
    QList<QNetworkAccessManager *> m_streamers;
};

} // namespace jobsmith::net
