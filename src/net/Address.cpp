#include "net/Address.h"

#include "core/Tr.h"

#include <QHostAddress>
#include <QRegularExpression>

namespace jobsmith::net {

Result<QUrl> parseAddress(const QString &pasted)
{
    static const QRegularExpression wrapping(uR"(^[\s"'<]+|[\s"'>]+$)"_s,
                                             QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression scheme(uR"(^[A-Za-z][A-Za-z0-9+.-]*://)"_s);
    QString text = QString(pasted).remove(wrapping);
    if (!text.contains(scheme))
        text.prepend(text.startsWith("//"_L1) ? "https:"_L1 : "https://"_L1);
    const QUrl url(text);
    if (!url.isValid() || url.host().isEmpty() || url.port() == 0)
        return fail("bad-address"_L1, Tr::tr("That is not an address. Paste one of the cluster's "
                                             "pages, such as https://pai.example.com/home.html."));
    if (url.scheme() != "https"_L1 && url.scheme() != "http"_L1)
        return fail("bad-address"_L1, Tr::tr("The address must start with https:// or http://."));
    return url.adjusted(QUrl::RemoveUserInfo | QUrl::RemoveQuery | QUrl::RemoveFragment
                        | QUrl::NormalizePathSegments);
}

QString originOf(const QUrl &url)
{
    QUrl origin = url.adjusted(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery
                               | QUrl::RemoveFragment);
    if (url.port() == (url.scheme() == "https"_L1 ? 443 : 80))
        origin.setPort(-1);
    return origin.toString(QUrl::FullyEncoded);
}

bool isUnencrypted(const QUrl &url)
{
    return url.scheme() != "https"_L1 && url.host() != "localhost"_L1
           && !QHostAddress(url.host()).isLoopback();
}

QString escaped(const QString &text)
{
    return QString::fromLatin1(QUrl::toPercentEncoding(text));
}

} // namespace jobsmith::net
