#pragma once

#include "core/Result.h"

#include <QUrl>

class QNetworkAccessManager;
class QNetworkProxy;
class QNetworkRequest;
class QObject;
class QSslError;

namespace jobsmith::net {

/// How to reach a server, whom to trust there, and who to be. By default that is through the
/// system's proxy, with TLS verified against the system's authorities. Certificates are in PEM.
struct Route
{
    QByteArray authorities = {};
    bool trustsSystem = true; ///< Beside those authorities.
    bool skipsVerification = false;
    QString serverName = {}; ///< What the certificate must name, if not the address's host.
    QByteArray clientCertificate = {};
    QByteArray clientKey = {};
    QUrl proxy = {};             ///< http, https or socks5. It applies even to loopback.
    bool usesSystemProxy = true; ///< If it has no proxy of its own.

    /// Says which part cannot be used.
    [[nodiscard]] Result<> check() const;
    /// It has only the settings of TLS. Reading their keys takes a millisecond, so copy it.
    QNetworkRequest blankRequest() const;
    void applyTo(QNetworkAccessManager &manager) const;
    /// A relay that it may need becomes a child of `owner`.
    QNetworkProxy nativeProxy(QObject *owner) const;

    bool operator==(const Route &) const = default;
};

/// Whether `error` only says that a trusted authority is an intermediate one. OpenSSL wants its
/// issuer too, while kubectl takes any authority as the end of a chain.
bool lacksOnlyRoot(const QSslError &error);

} // namespace jobsmith::net
