#pragma once

#include "core/Result.h"

#include <QUrl>

namespace jobsmith::net {

/// Reads an address as people paste it. Without a scheme it is https. A user name, password, query
/// or fragment is dropped, since it may hold a token.
[[nodiscard]] Result<QUrl> parseAddress(const QString &pasted);

/// Scheme, host and port, without a port that the scheme implies. Safe to show.
QString originOf(const QUrl &url);
/// Whether others on the network can read what is sent there.
bool isUnencrypted(const QUrl &url);

/// `text` as one segment of a path, or one value of a query.
QString escaped(const QString &text);

} // namespace jobsmith::net
