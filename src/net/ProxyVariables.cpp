#include "net/ProxyVariables.h"

#include "core/Text.h"

#include <QHostAddress>

namespace jobsmith::net {
namespace {

QString valueInEitherCase(const QProcessEnvironment &variables, const QString &name)
{
    const QString upper = variables.value(name.toUpper());
    return upper.isEmpty() ? variables.value(name) : upper;
}

/// `entry` is one of NO_PROXY: a star, a network, or an address or domain with or without a port.
bool exempts(QString entry, const QUrl &server)
{
    const QHostAddress address(server.host());
    if (entry == "*"_L1)
        return true;
    if (entry.contains(u'/'))
        return address.isInSubnet(QHostAddress::parseSubnet(entry));
    if (entry.count(u':') == 1 || entry.contains("]:"_L1)) {
        if (entry.section(u':', -1).toInt()
            != server.port(server.scheme() == "https"_L1 ? 443 : 80))
            return false;
        entry = entry.section(u':', 0, -2).remove(u'[').remove(u']');
    }
    if (!address.isNull())
        return address == QHostAddress(entry);
    // With a leading dot, a domain stands for its subdomains alone.
    const QString domain = entry.startsWith("*."_L1) ? entry.sliced(1) : entry;
    return server.host() == domain
           || server.host().endsWith(domain.startsWith(u'.') ? domain : u'.' + domain);
}

} // namespace

QUrl kubectlProxyFor(const QUrl &server, const QProcessEnvironment &variables)
{
    const QString proxy = valueInEitherCase(variables, server.scheme() + "_proxy"_L1);
    if (proxy.isEmpty() || server.host() == "localhost"_L1
        || QHostAddress(server.host()).isLoopback())
        return {};
    for (const QString &entry : valueInEitherCase(variables, u"no_proxy"_s).toLower().split(u',')) {
        if (!entry.trimmed().isEmpty() && exempts(entry.trimmed(), server))
            return {};
    }
    QUrl address(proxy.contains("://"_L1) ? proxy : "http://"_L1 + proxy);
    if (address.scheme() == "socks5h"_L1)
        address.setScheme(u"socks5"_s);
    return address;
}

} // namespace jobsmith::net
