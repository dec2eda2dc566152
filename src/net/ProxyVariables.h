#pragma once

#include <QProcessEnvironment>
#include <QUrl>

namespace jobsmith::net {

/// The proxy that `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` name for `server` by the rules of Go,
/// which differ from Qt's. Empty if it is reached directly.
QUrl kubectlProxyFor(const QUrl &server, const QProcessEnvironment &variables);

} // namespace jobsmith::net
