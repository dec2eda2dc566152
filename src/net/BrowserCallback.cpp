#include "net/BrowserCallback.h"

#include <QRandomGenerator>
#include <QTcpServer>
#include <QTcpSocket>

namespace jobsmith::net {
namespace {

constexpr qint64 longestRequest = 64 << 10;

QString unguessable()
{
    QRandomGenerator &random = *QRandomGenerator::system();
    return QString::number(random.generate64(), 36) + QString::number(random.generate64(), 36);
}

void showPage(QTcpSocket &socket, const QByteArray &status, const QString &message)
{
    // The script takes the token out of the address bar.
    const QByteArray page = "<!doctype html><meta charset=utf-8><title>Jobsmith</title>"
                            "<script>history.replaceState(null, '', '/')</script><p>"
                            + message.toHtmlEscaped().toUtf8();
    socket.write("HTTP/1.1 " + status
                 + "\r\nContent-Type: text/html\r\nCache-Control: no-store\r\n"
                   "Referrer-Policy: no-referrer\r\nConnection: close\r\nContent-Length: "
                 + QByteArray::number(page.size()) + "\r\n\r\n" + page);
    socket.flush();
    socket.disconnectFromHost();
}

} // namespace

BrowserCallback::BrowserCallback(QString nonceParameter, QObject *parent)
    : QObject(parent)
    , m_nonceParameter(std::move(nonceParameter))
    , m_nonce(unguessable())
    , m_path("/callback/"_L1 + unguessable())
    , m_server(new QTcpServer(this))
{
    connect(m_server, &QTcpServer::newConnection, this, [this] {
        while (QTcpSocket *socket = m_server->nextPendingConnection()) {
            socket->setReadBufferSize(longestRequest);
            connect(socket, &QTcpSocket::readyRead, this, [this, socket] { answer(*socket); });
            connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
        }
    });
}

Result<QUrl> BrowserCallback::listen()
{
    if (!m_server->listen(QHostAddress::LocalHost))
        return fail("sign-in-failed"_L1,
                    tr("Cannot wait for the browser: %1. Paste a token instead.")
                        .arg(m_server->errorString()));
    return QUrl(u"http://127.0.0.1:%1"_s.arg(m_server->serverPort()) + m_path);
}

void BrowserCallback::answer(QTcpSocket &socket)
{
    if (!socket.peek(longestRequest).contains("\r\n\r\n"))
        return;
    const QUrl url = QUrl::fromEncoded(socket.readAll().split(' ').value(1).replace('+', "%20"));
    if (!m_server->isListening() || url.path() != m_path)
        return showPage(socket, "404 Not Found", tr("There is nothing here."));
    const QUrlQuery query(url);
    if (query.queryItemValue(m_nonceParameter) != m_nonce) {
        showPage(socket, "403 Forbidden", tr("You are not signed in. Go back to Jobsmith."));
        emit returnedWithoutNonce(query);
        return;
    }
    m_server->close();
    showPage(socket, "200 OK", tr("You can close this tab, and go back to Jobsmith."));
    emit returned(query);
}

} // namespace jobsmith::net
