#pragma once

#include <QTcpServer>

namespace jobsmith::local {

/// Passes the connections that it accepts on to a port in another network namespace: to its
/// loopback or, if nothing listens there, to `address`.
class PortForward : public QTcpServer
{
    Q_OBJECT

public:
    /// `holder` is a process in that namespace.
    PortForward(qint64 holder, QString address, quint16 port, QObject *parent);

protected:
    void incomingConnection(qintptr near) override;

private:
    qint64 m_holder;
    QString m_address;
    quint16 m_port;
};

} // namespace jobsmith::local
