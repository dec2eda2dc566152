#include "targets/kubernetes/PodStream.h"

#include "core/Steps.h"
#include "net/Address.h"
#include "targets/kubernetes/Api.h"
#include "targets/kubernetes/KubeAccount.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QNetworkProxy>
#include <QSslSocket>
#include <QWebSocket>
#include <QWebSocketHandshakeOptions>

namespace jobsmith::kubernetes {
namespace {

enum ExecChannel : char { Stdin, Stdout, Stderr, Status, Resize, Close = '\xFF' };
enum PortChannel : char { PortData, PortError };

constexpr auto protocolWithClose = "v5.channel.k8s.io"_L1;
constexpr auto protocolOfAll = "v4.channel.k8s.io"_L1;

Result<int> exitCodeIn(const QJsonDocument &status)
{
    if (status["status"_L1] == "Success"_L1)
        return 0;
    for (const QJsonValue cause : status["details"_L1]["causes"_L1].toArray()) {
        if (cause["reason"_L1] == "ExitCode"_L1)
            return cause["message"_L1].toString().toInt();
    }
    return fail("exec"_L1, PodStream::tr("The command cannot be run: %1")
                               .arg(status["message"_L1].toString().simplified().right(400)));
}

} // namespace

PodStream *PodStream::exec(KubeAccount &account, const QString &podPath, const QString &container,
                           const QStringList &words, bool hasTerminal, QObject *parent)
{
    QString path = podPath + "/exec?stdin=true&stdout=true&"_L1
                   + (hasTerminal ? "tty=true"_L1 : "stderr=true"_L1);
    path = withParameter(path, "container"_L1, container);
    for (const QString &word : words)
        path = withParameter(path, "command"_L1, word);
    return new PodStream(account, Kind::Exec, path, parent);
}

PodStream *PodStream::portForward(KubeAccount &account, const QString &podPath, quint16 port,
                                  QObject *parent)
{
    return new PodStream(account, Kind::PortForward,
                         podPath + "/portforward?ports="_L1 + QString::number(port), parent);
}

PodStream::PodStream(KubeAccount &account, Kind kind, QString path, QObject *parent)
    : Stream(parent)
    , m_account(account)
    , m_kind(kind)
    , m_path(std::move(path))
{
    connect(&m_heartbeat, &QTimer::timeout, this, [this] {
        // A ping waits behind all that has been written.
        if (!std::exchange(m_hasHeard, false) && (!m_wasOpen || backlog() == 0))
            end(fail("no-answer"_L1,
                     tr("%1 does not answer.").arg(net::originOf(m_account.profile().address))));
        else
            m_socket->ping();
    });
}

PodStream::~PodStream()
{
    if (m_socket)
        m_socket->disconnect(this);
}

void PodStream::start()
{
    m_account.authorize({QUrl(m_path)}, Initiative::User, this,
                        [this](const Result<net::Request> &request) {
                            if (request)
                                open(*request);
                            else
                                end(fail(request.error()));
                        });
}

void PodStream::open(const net::Request &request)
{
    QUrl url = request.url;
    url.setScheme(url.scheme() == "https"_L1 ? u"wss"_s : u"ws"_s);
    const net::Route route = m_account.http().route();
    QNetworkRequest native = route.blankRequest();
    native.setUrl(url);
    for (const auto &[name, value] : request.headers.asKeyValueRange())
        native.setRawHeader(name, value);

    m_socket = new QWebSocket(QString(), QWebSocketProtocol::VersionLatest, this);
    m_socket->setSslConfiguration(native.sslConfiguration());
    m_socket->setProxy(route.nativeProxy(this));
    const auto noteLife = [this] { m_hasHeard = true; };
    connect(m_socket, &QWebSocket::pong, this, noteLife);
    connect(m_socket, &QWebSocket::binaryMessageReceived, this, &PodStream::receive);
    connect(m_socket, &QWebSocket::bytesWritten, this, &Stream::written);
    connect(m_socket, &QWebSocket::connected, this, [this] {
        m_wasOpen = m_hasHeard = true;
        for (const QByteArray &message : std::exchange(m_unsent, {}))
            send(message);
    });
    // Queued, so that the messages which have come with the end are read first.
    const auto conclude = [this] {
        end(m_wasOpen && m_kind == Kind::PortForward ? Result<int>(0) : fail(failure()));
    };
    connect(m_socket, &QWebSocket::disconnected, this, conclude, Qt::QueuedConnection);
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    const auto errorOccurred = &QWebSocket::errorOccurred;
#else
    const auto errorOccurred = qOverload<QAbstractSocket::SocketError>(&QWebSocket::error);
#endif
    connect(m_socket, errorOccurred, this, conclude, Qt::QueuedConnection);

    QWebSocketHandshakeOptions options;
    options.setSubprotocols(m_kind == Kind::Exec ? QStringList{protocolWithClose, protocolOfAll}
                                                 : QStringList{protocolOfAll});
    m_socket->open(native, options);
    m_heartbeat.start(net::networkTimeout());

    // QWebSocket has no settings for these, and the handshake has not begun yet.
    m_tls = m_socket->findChild<QSslSocket *>();
    if (!m_tls)
        return;
    m_tls->setPeerVerifyName(route.serverName);
    connect(m_tls, &QSslSocket::encryptedBytesWritten, this, &Stream::written);
    connect(m_tls, &QSslSocket::encryptedBytesWritten, this,
            [this] { m_hasHeard = m_hasHeard || backlog() > 0; });
    connect(m_tls, &QSslSocket::sslErrors, this, [this](const QList<QSslError> &errors) {
        if (std::ranges::all_of(errors, net::lacksOnlyRoot))
            m_tls->ignoreSslErrors(errors);
    });
}

qint64 PodStream::backlog() const
{
    qint64 bytes =
        (m_socket ? m_socket->bytesToWrite() : 0) + (m_tls ? m_tls->encryptedBytesToWrite() : 0);
    for (const QByteArray &message : m_unsent)
        bytes += message.size();
    return bytes;
}

void PodStream::write(const QByteArray &bytes)
{
    // An older kubelet takes each frame for a message, and Qt splits a large one.
    constexpr qsizetype largestMessage = 64 << 10;
    for (qsizetype start = 0; start < bytes.size(); start += largestMessage)
        send(char(Stdin) + bytes.mid(start, largestMessage));
}

void PodStream::closeInput()
{
    send(QByteArray(1, Close) + char(Stdin));
}

void PodStream::resizeTerminal(QSize size)
{
    send(char(Resize)
         + QJsonDocument(QJsonObject{{u"Width"_s, size.width()}, {u"Height"_s, size.height()}})
               .toJson());
}

void PodStream::send(const QByteArray &message)
{
    if (!m_wasOpen)
        m_unsent << message;
    else if (message.front() != Close || m_socket->subprotocol() == protocolWithClose)
        m_socket->sendBinaryMessage(message);
}

void PodStream::receive(const QByteArray &message)
{
    m_hasHeard = true;
    if (message.size() < 2 || m_hasEnded)
        return;
    const char channel = message.front();
    QByteArray bytes = message.sliced(1);
    if (m_kind == Kind::PortForward && !m_announcedChannels.contains(channel)) {
        m_announcedChannels += channel;
        bytes.remove(0, sizeof(quint16)); // The port's number.
    }
    if (bytes.isEmpty())
        return;
    if (channel == (m_kind == Kind::Exec ? char(Stdout) : char(PortData)))
        emit outputArrived(bytes);
    else if (m_kind == Kind::PortForward)
        end(fail("forward"_L1, bytes.contains("connection refused")
                                   ? tr("Nothing listens on that port of the task.")
                                   : QString::fromUtf8(bytes).simplified().right(400)));
    else if (channel == Stderr)
        emit errorsArrived(bytes);
    else if (channel == Status)
        end(exitCodeIn(QJsonDocument::fromJson(bytes)));
}

Error PodStream::failure() const
{
    const QString server = net::originOf(m_account.profile().address);
    const QString said = m_socket->errorString();
    if (m_wasOpen)
        return {"no-answer"_L1, tr("The connection to %1 has broken.").arg(server)};
    if (said.contains("403"_L1))
        return {forbiddenCode,
                tr("%1 does not let you do that. It takes the rights get and create on %2.")
                    .arg(server, m_kind == Kind::Exec ? "pods/exec"_L1 : "pods/portforward"_L1)};
    if (said.contains("401"_L1))
        m_account.reject();
    return {"unreachable"_L1, tr("Cannot reach the pod through %1: %2.").arg(server, said)};
}

void PodStream::end(const Result<int> &status)
{
    m_heartbeat.stop();
    if (!std::exchange(m_hasEnded, true))
        QTimer::singleShot(0, this, [this, status] { emit ended(status); });
}

} // namespace jobsmith::kubernetes
