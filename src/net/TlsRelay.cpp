#include "net/TlsRelay.h"

#include "net/Route.h"

#include <QNetworkProxy>
#include <QSslConfiguration>
#include <QSslSocket>

namespace jobsmith::net {

TlsRelay::TlsRelay(QString host, quint16 port, QByteArray authorities, QObject *parent)
    : QTcpServer(parent)
    , m_host(std::move(host))
    , m_port(port)
    , m_authorities(std::move(authorities))
{
    setProxy(QNetworkProxy::NoProxy);
    listen(QHostAddress::LocalHost);
    connect(this, &QTcpServer::newConnection, this, [this] {
        while (QTcpSocket *near = nextPendingConnection())
            relay(near);
    });
}

void TlsRelay::relay(QTcpSocket *near)
{
    auto *far = new QSslSocket(near);
    QSslConfiguration tls = far->sslConfiguration();
    tls.setCaCertificates(QSslConfiguration::systemCaCertificates()
                          + QSslCertificate::fromData(m_authorities));
    far->setSslConfiguration(tls);
    far->setProxy(QNetworkProxy::NoProxy);
    connect(far, &QSslSocket::sslErrors, far, [far](QList<QSslError> errors) {
        errors.removeIf(std::not_fn(lacksOnlyRoot));
        far->ignoreSslErrors(errors);
    });
    connect(near, &QIODevice::readyRead, far, [=] { far->write(near->readAll()); });
    connect(far, &QIODevice::readyRead, near, [=] { near->write(far->readAll()); });
    connect(far, &QAbstractSocket::errorOccurred, near, &QAbstractSocket::disconnectFromHost,
            Qt::QueuedConnection);
    connect(near, &QAbstractSocket::disconnected, near, &QObject::deleteLater);
    far->connectToHostEncrypted(m_host, m_port);
}

} // namespace jobsmith::net
