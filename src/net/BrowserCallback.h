#pragma once

#include "core/Result.h"

#include <QObject>
#include <QUrlQuery>

class QTcpServer;
class QTcpSocket;

namespace jobsmith::net {

/// A port on loopback to which a browser brings the outcome of a single sign-on.
///
/// Any program or web page can call it, so only a call that knows the nonce counts.
class BrowserCallback : public QObject
{
    Q_OBJECT

public:
    /// `nonceParameter` is the query parameter in which the server hands the nonce back.
    BrowserCallback(QString nonceParameter, QObject *parent);

    /// Returns the address for the browser to come back to. It has no query.
    [[nodiscard]] Result<QUrl> listen();
    const QString &nonce() const { return m_nonce; }

signals:
    /// Once at most.
    void returned(const QUrlQuery &query);
    /// Someone came to the right path without the nonce, as a server's refusal does.
    void returnedWithoutNonce(const QUrlQuery &query);

private:
    void answer(QTcpSocket &socket);

    QString m_nonceParameter;
    QString m_nonce;
    QString m_path;
    QTcpServer *m_server;
};

} // namespace jobsmith::net
