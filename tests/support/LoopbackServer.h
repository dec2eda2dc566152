#pragma once

#include "net/Http.h"

#include <QTcpServer>
#include <QUrlQuery>

class QTcpSocket;

namespace jobsmith::test {

struct Request
{
    QByteArray method;
    QUrl url;
    net::Headers headers = {}; ///< With names in lower case.
    QByteArray body = {};

    QString parameter(const char *name) const;
};

struct Reply
{
    enum class Fault {
        None,
        Drop,    ///< Closes the connection without a word.
        CutOff,  ///< Closes it in the middle of the body.
        Stall,   ///< Says nothing, and keeps it open.
        Endless, ///< Sends a body without a length for as long as it is read.
    };

    int status = 200;
    QByteArray body = {};
    net::Headers headers = {};
    Fault fault = Fault::None;
};

/// An HTTP server on 127.0.0.1 that runs in the test's event loop.
class LoopbackServer : public QTcpServer
{
public:
    using Handler = std::function<Reply(const Request &)>;

    explicit LoopbackServer(Handler handler);

    /// From now on it speaks TLS, with a certificate of a new authority whose file is returned.
    QString useTls(const QString &folder);
    /// The same, with an authority that is itself signed by another, which is not in the file.
    QString useTlsOfIntermediate(const QString &folder);
    QString origin() const;
    /// While it is down, connections are refused.
    void setDown(bool isDown);

    const QList<Request> &requests() const { return m_requests; }

protected:
    void incomingConnection(qintptr descriptor) override;

private:
    QString useAuthorityIn(const QString &folder);
    void serve(QTcpSocket &socket);

    Handler m_handler;
    quint16 m_port = 0;
    QString m_tlsFolder;
    QList<Request> m_requests;
};

} // namespace jobsmith::test
