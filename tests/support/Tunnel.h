#pragma once

#include <QTcpServer>
#include <QTcpSocket>
#include <QUrl>

namespace jobsmith::test {

/// An HTTP proxy on loopback that knows only CONNECT, and can break its connections.
class Tunnel : public QTcpServer
{
public:
    Tunnel()
    {
        listen(QHostAddress::LocalHost);
        connect(this, &QTcpServer::newConnection, this, [this] {
            while (QTcpSocket *near = nextPendingConnection())
                serve(near);
        });
    }

    QByteArray address() const { return "http://127.0.0.1:" + QByteArray::number(serverPort()); }
    int connections() const { return m_connections; }
    void cutAll() { qDeleteAll(findChildren<QTcpSocket *>(Qt::FindDirectChildrenOnly)); }

private:
    void serve(QTcpSocket *near)
    {
        auto *far = new QTcpSocket(near);
        connect(near, &QIODevice::readyRead, far, [this, near, far] {
            if (far->isOpen()) {
                far->write(near->readAll());
            } else if (near->peek(4096).endsWith("\r\n\r\n")) {
                far->connectToHost(QHostAddress::LocalHost,
                                   near->readAll().split(' ').at(1).split(':').last().toUShort());
                near->write("HTTP/1.1 200 OK\r\n\r\n");
                ++m_connections;
            }
        });
        connect(far, &QIODevice::readyRead, near, [near, far] { near->write(far->readAll()); });
        connect(near, &QAbstractSocket::disconnected, near, &QObject::deleteLater);
    }

    int m_connections = 0;
};

} // namespace jobsmith::test
