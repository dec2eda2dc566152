#pragma once

#include <QTcpServer>

namespace jobsmith::net {

/// A port on loopback that passes each connection on to one server through TLS, since Qt speaks to
/// a proxy only in the clear. It adds no credentials, so it gives other users of it nothing.
class TlsRelay : public QTcpServer
{
public:
    /// `authorities` are certificates in PEM, trusted beside the system's.
    TlsRelay(QString host, quint16 port, QByteArray authorities, QObject *parent);

private:
    void relay(QTcpSocket *near);

    QString m_host;
    quint16 m_port;
    QByteArray m_authorities;
};

} // namespace jobsmith::net
