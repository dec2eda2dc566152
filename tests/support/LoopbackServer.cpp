#include "support/LoopbackServer.h"

#include <QProcess>
#include <QSslSocket>

namespace jobsmith::test {
namespace {

void makeCertificate(const QString &folder, const QString &options)
{
    QProcess openssl;
    openssl.setWorkingDirectory(folder);
    openssl.startCommand("openssl req -x509 -newkey rsa:2048 -nodes -days 2 "_L1 + options);
    if (!openssl.waitForFinished() || openssl.exitCode() != 0)
        qFatal("openssl failed: %s", openssl.readAllStandardError().constData());
}

void sendReply(QTcpSocket &socket, Reply reply)
{
    using enum Reply::Fault;
    if (reply.fault == Stall)
        return;
    if (reply.fault == Drop)
        return socket.disconnectFromHost();
    if (reply.fault != Endless && !reply.headers.contains("content-length"))
        reply.headers.insert("content-length", QByteArray::number(reply.body.size()));
    QByteArray head = "HTTP/1.1 " + QByteArray::number(reply.status) + " -\r\n";
    for (const auto &[name, value] : reply.headers.asKeyValueRange())
        head += name + ": " + value + "\r\n";
    socket.write(head + "\r\n"
                 + (reply.fault == CutOff ? reply.body.left(reply.body.size() / 2) : reply.body));
    if (reply.fault == CutOff)
        socket.disconnectFromHost();
    if (reply.fault == Endless) {
        QObject::connect(&socket, &QTcpSocket::bytesWritten, &socket, [&socket] {
            if (socket.bytesToWrite() == 0)
                socket.write(QByteArray(1 << 20, ' '));
        });
    }
}

} // namespace

QString Request::parameter(const char *name) const
{
    return QUrlQuery(url).queryItemValue(QString::fromLatin1(name), QUrl::FullyDecoded);
}

LoopbackServer::LoopbackServer(Handler handler)
    : m_handler(std::move(handler))
{
    setDown(false);
}

void LoopbackServer::setDown(bool isDown)
{
    if (isDown) {
        close();
        qDeleteAll(findChildren<QTcpSocket *>(Qt::FindDirectChildrenOnly));
    } else if (listen(QHostAddress::LocalHost, m_port)) {
        m_port = serverPort();
    } else {
        qFatal("Cannot listen: %s", qPrintable(errorString()));
    }
}

QString LoopbackServer::useTls(const QString &folder)
{
    makeCertificate(folder, u"-subj /CN=Test-CA -keyout ca.key -out ca.crt"_s);
    return useAuthorityIn(folder);
}

QString LoopbackServer::useTlsOfIntermediate(const QString &folder)
{
    makeCertificate(folder, u"-subj /CN=Test-Root -keyout root.key -out root.crt"_s);
    makeCertificate(folder,
                    u"-subj /CN=Test-CA -keyout ca.key -out ca.crt -CA root.crt -CAkey root.key"_s);
    return useAuthorityIn(folder);
}

QString LoopbackServer::useAuthorityIn(const QString &folder)
{
    makeCertificate(folder,
                    u"-subj /CN=server -keyout server.key -out server.crt -CA ca.crt -CAkey ca.key "
                    "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE "
                    "-addext authorityKeyIdentifier=none"_s);
    m_tlsFolder = folder;
    return folder + "/ca.crt"_L1;
}

QString LoopbackServer::origin() const
{
    return u"%1://127.0.0.1:%2"_s.arg(m_tlsFolder.isEmpty() ? "http"_L1 : "https"_L1).arg(m_port);
}

void LoopbackServer::incomingConnection(qintptr descriptor)
{
    auto *socket = new QSslSocket(this);
    socket->setSocketDescriptor(descriptor);
    connect(socket, &QTcpSocket::readyRead, this, [this, socket] { serve(*socket); });
    connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
    if (m_tlsFolder.isEmpty())
        return;
    socket->setLocalCertificate(m_tlsFolder + "/server.crt"_L1);
    socket->setPrivateKey(m_tlsFolder + "/server.key"_L1);
    socket->startServerEncryption();
}

void LoopbackServer::serve(QTcpSocket &socket)
{
    const QByteArray arrived = socket.peek(socket.bytesAvailable());
    if (arrived.startsWith('\x16')) // A TLS handshake, which Node.js and nginx answer like this.
        return sendReply(socket, {400, "Bad Request", {}, Reply::Fault::CutOff});
    const qsizetype headSize = arrived.indexOf("\r\n\r\n");
    if (headSize < 0)
        return;
    QByteArrayList lines = arrived.first(headSize).split('\n');
    const QByteArrayList words = lines.takeFirst().split(' ');
    Request request{words.value(0), QUrl::fromEncoded(words.value(1))};
    for (const QByteArray &line : std::as_const(lines))
        request.headers.insert(line.left(line.indexOf(':')).toLower(),
                               line.mid(line.indexOf(':') + 1).trimmed());
    const qsizetype size = headSize + 4 + request.headers.value("content-length").toInt();
    if (arrived.size() < size)
        return;
    request.body = socket.read(size).sliced(headSize + 4);
    m_requests.append(request);
    sendReply(socket, m_handler(request));
}

} // namespace jobsmith::test
