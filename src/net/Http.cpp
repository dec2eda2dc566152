#include "net/Http.h"

#include "code/OpenSsl.h"
#include "core/Tr.h"
#include "net/Address.h"

#include <QBuffer>
#include <QFile>
#include <QFileInfo>
#include <QLibraryInfo>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QSslConfiguration>
#include <QTimer>
#include <QVersionNumber>

namespace jobsmith::net {
namespace {

constexpr qint64 streamBufferBytes = 1 << 20;

/// Qt sends a request again when the connection drops, unless it cannot rewind the body.
class OneWayBody : public QIODevice
{
public:
    explicit OneWayBody(const Request &request)
        : m_file(request.bodyFile)
    {
        m_start.setData(request.body);
        m_end.setData(request.bodyEnd);
        for (QIODevice *part :
             {static_cast<QIODevice *>(&m_start), static_cast<QIODevice *>(&m_file),
              static_cast<QIODevice *>(&m_end)}) {
            if ((part != &m_file || !request.bodyFile.isEmpty()) && part->open(ReadOnly))
                m_parts.append(part);
        }
        QIODevice::open(ReadOnly | Unbuffered);
    }

    bool isSequential() const override { return true; }
    bool reset() override { return false; }
    qint64 bytesAvailable() const override
    {
        qint64 bytes = QIODevice::bytesAvailable();
        for (const QIODevice *part : m_parts)
            bytes += part->bytesAvailable();
        return bytes;
    }

protected:
    qint64 readData(char *data, qint64 limit) override
    {
        for (QIODevice *part : std::as_const(m_parts)) {
            if (!part->atEnd())
                return part->read(data, limit);
        }
        return limit > 0 ? -1 : 0;
    }
    qint64 writeData(const char *, qint64) override { return -1; }

private:
    QBuffer m_start;
    QFile m_file;
    QBuffer m_end;
    QList<QIODevice *> m_parts;
};

/// Why a transfer is being cut short, once that is known.
using Cause = std::shared_ptr<std::optional<Error>>;

void giveUp(QNetworkReply &reply, const Cause &cause, const Error &error)
{
    if (reply.isFinished() || *cause)
        return;
    *cause = error;
    reply.abort();
}

Error silenceOf(const QNetworkReply &reply, std::chrono::seconds limit)
{
    return {"no-answer"_L1,
            Tr::tr("%1 did not answer within %2 s.").arg(originOf(reply.url())).arg(limit.count())};
}

/// After sleep a connection looks open and is dead. Timers stand still meanwhile; the clock does
/// not.
void guardAgainstSleep(QNetworkReply *reply, const Cause &cause)
{
    auto *pulse = new QTimer(reply);
    QObject::connect(
        pulse, &QTimer::timeout, reply, [=, last = std::chrono::system_clock::now()]() mutable {
            const auto now = std::chrono::system_clock::now();
            if (now - std::exchange(last, now) > networkTimeout() / 2 + std::chrono::seconds(1))
                giveUp(*reply, cause, {"no-answer"_L1, Tr::tr("This computer was asleep.")});
        });
    pulse->start(std::chrono::milliseconds(networkTimeout()) / 6);
}

void guardTransfer(QNetworkReply *reply, std::chrono::seconds longestSilence, bool isStream,
                   const Cause &cause)
{
    const QString origin = originOf(reply->url());
    auto *silence = new QTimer(reply);
    QObject::connect(silence, &QTimer::timeout, reply,
                     [=] { giveUp(*reply, cause, silenceOf(*reply, longestSilence)); });
    silence->start(longestSilence);

    QObject::connect(reply, &QNetworkReply::uploadProgress, silence, qOverload<>(&QTimer::start));
    const auto checkSize = [=] {
        silence->start();
        const qint64 announced =
            isStream ? 0 : reply->header(QNetworkRequest::ContentLengthHeader).toLongLong();
        if (std::max(reply->bytesAvailable(), announced) > maxReplyBytes)
            giveUp(*reply, cause,
                   {"reply-too-large"_L1, Tr::tr("The reply of %1 is over the limit of %2 MiB.")
                                              .arg(origin)
                                              .arg(maxReplyBytes >> 20)});
    };
    QObject::connect(reply, &QNetworkReply::metaDataChanged, reply, checkSize);
    QObject::connect(reply, &QNetworkReply::readyRead, reply, checkSize);
    QObject::connect(reply, &QNetworkReply::sslErrors, reply, [=](const QList<QSslError> &errors) {
        QList<QSslError> faults = errors;
        faults.removeIf(lacksOnlyRoot);
        if (faults.isEmpty())
            return reply->ignoreSslErrors(errors);
        *cause = {"untrusted-certificate"_L1,
                  Tr::tr("The certificate of %1 is not trusted: %2. If your organisation has its "
                         "own certificate authority, add that one's certificate to the target.")
                      .arg(origin, faults.first().errorString())};
    });
}

std::optional<Error> transportError(const QNetworkReply &reply, const QString &origin)
{
    using enum QNetworkReply::NetworkError;
    const auto unreachable = [&](const QString &why) {
        return Error{"unreachable"_L1, Tr::tr("Cannot reach %1: %2.").arg(origin, why)};
    };
    const QNetworkReply::NetworkError error = reply.error();
    if (error == ConnectionRefusedError)
        return unreachable(Tr::tr("the connection was refused. Check the address and the port"));
    if (error == HostNotFoundError)
        return unreachable(
            Tr::tr("no host of that name is known. Check the address and the network"));
    if (error == SslHandshakeFailedError)
        return unreachable(Tr::tr("it does not speak https there. If the cluster has plain http "
                                  "only, write http:// in its address"));
    if (error >= ProxyConnectionRefusedError && error <= UnknownProxyError)
        return unreachable(Tr::tr("the proxy failed (%1)").arg(reply.errorString()));
    if (error == UnknownNetworkError)
        return unreachable(reply.errorString());
    const bool isCutOff = (error != NoError && error < UnknownNetworkError)
                          || error == ContentReSendError || error == ProtocolFailure;
    if (isCutOff || !reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).isValid())
        return Error{"no-answer"_L1,
                     Tr::tr("The connection to %1 broke before its reply was whole.").arg(origin)};
    return std::nullopt;
}

/// Qt would just as well open a file: address that a server has given.
Result<> checkScheme(const QUrl &url)
{
    if (url.scheme() == "https"_L1 || url.scheme() == "http"_L1)
        return {};
    return fail("bad-address"_L1, Tr::tr("Only http and https addresses can be fetched."));
}

Response toResponse(QNetworkReply &reply)
{
    Response response{
        reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt(), {}, reply.readAll()};
    for (const auto &[name, value] : reply.rawHeaderPairs())
        response.headers.insert(name.toLower(), value);
    return response;
}

void conclude(QNetworkReply *reply, const Cause &cause, QObject *context,
              const Callback<Response> &done)
{
    QObject::connect(context, &QObject::destroyed, reply, &QObject::deleteLater);
    QObject::connect(reply, &QNetworkReply::finished, reply, &QObject::deleteLater);
    QObject::connect(reply, &QNetworkReply::finished, context, [=] {
        const std::optional<Error> error =
            *cause ? *cause : transportError(*reply, originOf(reply->url()));
        done(error ? Result<Response>(fail(*error)) : toResponse(*reply));
    });
}

} // namespace

std::chrono::seconds networkTimeout()
{
    const int seconds = qEnvironmentVariableIntValue("JOBSMITH_TIMEOUT");
    return std::chrono::seconds(seconds > 0 ? std::min(seconds, 3600) : 30);
}

HttpClient::HttpClient(Route route)
    : m_route(std::move(route))
{
}

/// A manager would go on using connections that were made with the old certificate.
void HttpClient::setRoute(const Route &route)
{
    if (std::exchange(m_route, route) == route)
        return;
    m_blankRequest.reset();
    m_network = nullptr;
    m_streamers.clear();
    for (auto *old : findChildren<QNetworkAccessManager *>(Qt::FindDirectChildrenOnly)) {
        if (!old->findChild<QNetworkReply *>())
            old->deleteLater();
    }
}

QNetworkAccessManager *HttpClient::makeManager()
{
    prepareOpenSsl();
    auto *manager = new QNetworkAccessManager(this);
    m_route.applyTo(*manager);
    return manager;
}

/// A manager has six connections to a server, and a seventh request would wait for one of them.
QNetworkAccessManager &HttpClient::managerForStream()
{
    constexpr qsizetype connectionsOfAManager = 6;
    for (QNetworkAccessManager *manager : std::as_const(m_streamers)) {
        if (manager->findChildren<QNetworkReply *>(Qt::FindDirectChildrenOnly).size()
            < connectionsOfAManager)
            return *manager;
    }
    return *m_streamers.emplace_back(makeManager());
}

bool addHeaderLine(Headers &headers, const QByteArray &name, const QByteArray &value)
{
    // Qt joins the values of one name with commas. Before 6.7 it writes a value as it is.
    QByteArray &lines = headers[name];
    if (!lines.isEmpty() && QLibraryInfo::version() >= QVersionNumber(6, 7))
        return false;
    lines += lines.isEmpty() ? value : QByteArray("\r\n" + name + ": " + value);
    return true;
}

QNetworkRequest HttpClient::toNative(const Request &request)
{
    if (!m_blankRequest)
        m_blankRequest = std::make_shared<QNetworkRequest>(m_route.blankRequest());
    QNetworkRequest native = *m_blankRequest;
    native.setUrl(request.url);
    native.setAttribute(QNetworkRequest::RedirectPolicyAttribute,
                        QNetworkRequest::ManualRedirectPolicy);
    native.setAttribute(QNetworkRequest::CookieSaveControlAttribute, QNetworkRequest::Manual);
    native.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    // A list of like pods shrinks so well that Qt would take it for a gzip bomb past 10 MB.
    native.setDecompressedSafetyCheckThreshold(maxReplyBytes);
    native.setHeader(QNetworkRequest::UserAgentHeader,
                     QString("Jobsmith/"_L1 + QCoreApplication::applicationVersion()));
    for (const auto &[name, value] : request.headers.asKeyValueRange())
        native.setRawHeader(name, value);
    if (request.hasBody()) {
        native.setHeader(QNetworkRequest::ContentLengthHeader,
                         request.body.size() + QFileInfo(request.bodyFile).size()
                             + request.bodyEnd.size());
        native.setAttribute(QNetworkRequest::DoNotBufferUploadDataAttribute, true);
    }
    return native;
}

void HttpClient::send(const Request &request, QObject *context, const Callback<Response> &done)
{
    if (const Result<> allowed = checkScheme(request.url); !allowed)
        return done(fail(allowed.error()));
    if (!m_network)
        m_network = makeManager();

    auto *body = request.hasBody() ? new OneWayBody(request) : nullptr;
    // As a custom request, a HEAD would wait for the body whose length it is told.
    QNetworkReply *reply =
        request.method == "HEAD"
            ? m_network->head(toNative(request))
            : m_network->sendCustomRequest(toNative(request), request.method, body);
    if (body)
        body->setParent(reply);

    const auto cause = std::make_shared<std::optional<Error>>();
    guardTransfer(reply, networkTimeout(), false, cause);
    if (request.bodyFile.isEmpty())
        QTimer::singleShot(10 * networkTimeout(), reply,
                           [=] { giveUp(*reply, cause, silenceOf(*reply, networkTimeout())); });
    else if (request.onProgress)
        connect(reply, &QNetworkReply::uploadProgress, context,
                [tell = request.onProgress](qint64 bytes, qint64 total) {
                    if (total > 0)
                        tell(bytes, total);
                });
    conclude(reply, cause, context, done);
}

void HttpClient::stream(const Request &request, std::chrono::seconds longestSilence,
                        QObject *context, const std::function<void(const QByteArray &)> &take,
                        const Callback<Response> &done)
{
    if (const Result<> allowed = checkScheme(request.url); !allowed)
        return done(fail(allowed.error()));
    QNetworkReply *reply = managerForStream().get(toNative(request));
    reply->setReadBufferSize(streamBufferBytes);
    const auto cause = std::make_shared<std::optional<Error>>();
    const auto passOn = [reply, take] {
        if (reply->isOpen()
            && reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt() / 100 == 2)
            take(reply->readAll());
    };
    guardTransfer(reply, longestSilence, true, cause);
    if (request.onProgress)
        connect(reply, &QNetworkReply::downloadProgress, context, request.onProgress);
    guardAgainstSleep(reply, cause);
    QTimer::singleShot(networkTimeout(), reply, [=] {
        if (!reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).isValid())
            giveUp(*reply, cause, silenceOf(*reply, networkTimeout()));
    });
    connect(reply, &QNetworkReply::metaDataChanged, context, passOn);
    connect(reply, &QNetworkReply::readyRead, context, passOn);
    conclude(reply, cause, context, done);
}

} // namespace jobsmith::net
