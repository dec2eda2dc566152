#pragma once

#include "net/Http.h"

namespace jobsmith::net {

/// Writes what is at an http or https address to `path`, whole or not at all. It follows redirects,
/// and sends the request's headers only to the origin that it names.
void download(HttpClient &http, const Request &request, const QString &path, QObject *context,
              const Callback<> &done);

/// As in "12.5 MB".
QString sizeText(qint64 bytes);

} // namespace jobsmith::net
