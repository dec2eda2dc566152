#include "net/Route.h"

#include "code/OpenSsl.h"
#include "core/Tr.h"
#include "net/TlsRelay.h"

#include <QHash>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkRequest>
#include <QSslConfiguration>
#include <QSslError>
#include <QSslKey>

namespace jobsmith::net {
namespace {

/// The header of a PKCS#8 key does not name its algorithm. Trying a wrong one would leave an error
/// in OpenSSL's queue, which then breaks the next TLS socket of this thread.
QSslKey keyOf(const Route &route)
{
    // Qt 6.4 leaks each publicKey(), so it is asked once for each certificate.
    static QHash<QByteArray, QSsl::KeyAlgorithm> algorithms;
    const QByteArray &certificate = route.clientCertificate;
    if (!algorithms.contains(certificate))
        algorithms.insert(certificate, QSslCertificate(certificate).publicKey().algorithm());
    return {route.clientKey, algorithms[certificate]};
}

} // namespace

bool lacksOnlyRoot(const QSslError &error)
{
    // OpenSSL has this error only for a chain that has reached a trusted certificate. For any other
    // it says that it lacks the "local" issuer, and it checks the signatures either way.
    return error.error() == QSslError::UnableToGetIssuerCertificate;
}

Result<> Route::check() const
{
    prepareOpenSsl();
    const auto refuse = [](const QString &message) { return fail("bad-route"_L1, message); };
    if (!authorities.isEmpty() && QSslCertificate::fromData(authorities).isEmpty())
        return refuse(Tr::tr("The certificate authority is no certificate in PEM."));
    if (clientCertificate.isEmpty() != clientKey.isEmpty())
        return refuse(Tr::tr("A client certificate needs its key, and a key its certificate."));
    if (!clientCertificate.isEmpty() && QSslCertificate::fromData(clientCertificate).isEmpty())
        return refuse(Tr::tr("The client certificate is no certificate in PEM."));
    if (!clientKey.isEmpty() && keyOf(*this).isNull())
        return refuse(Tr::tr("The client key is not in PEM, is not of its certificate's kind, or "
                             "has a passphrase."));
    if (!proxy.isEmpty()
        && (proxy.host().isEmpty()
            || !QList{"http"_L1, "https"_L1, "socks5"_L1}.contains(proxy.scheme())))
        return refuse(Tr::tr("A proxy's address starts with http://, https:// or socks5://."));
    return {};
}

QNetworkRequest Route::blankRequest() const
{
    prepareOpenSsl();
    QNetworkRequest request;
    if (authorities.isEmpty() && clientKey.isEmpty() && serverName.isEmpty() && !skipsVerification)
        return request;
    const auto system = [] {
        static const QList<QSslCertificate> all = QSslConfiguration::systemCaCertificates();
        return all;
    };
    QSslConfiguration tls = request.sslConfiguration();
    if (!authorities.isEmpty())
        tls.setCaCertificates((trustsSystem ? system() : QList<QSslCertificate>())
                              + QSslCertificate::fromData(authorities));
    if (skipsVerification)
        tls.setPeerVerifyMode(QSslSocket::VerifyNone);
    if (!clientKey.isEmpty()) {
        tls.setLocalCertificateChain(QSslCertificate::fromData(clientCertificate));
        tls.setPrivateKey(keyOf(*this));
    }
    request.setSslConfiguration(tls);
    request.setPeerVerifyName(serverName);
    return request;
}

void Route::applyTo(QNetworkAccessManager &manager) const
{
    if (!usesSystemProxy || !proxy.isEmpty())
        manager.setProxy(nativeProxy(&manager));
}

QNetworkProxy Route::nativeProxy(QObject *owner) const
{
    if (proxy.isEmpty())
        return {usesSystemProxy ? QNetworkProxy::DefaultProxy : QNetworkProxy::NoProxy};
    const bool isSocks = proxy.scheme() == "socks5"_L1;
    QNetworkProxy native(isSocks ? QNetworkProxy::Socks5Proxy : QNetworkProxy::HttpProxy,
                         proxy.host(), quint16(proxy.port(isSocks ? 1080 : 80)), proxy.userName(),
                         proxy.password());
    if (proxy.scheme() == "https"_L1) {
        native.setHostName(u"127.0.0.1"_s);
        native.setPort((new TlsRelay(proxy.host(), quint16(proxy.port(443)), authorities, owner))
                           ->serverPort());
    }
    return native;
}

} // namespace jobsmith::net
