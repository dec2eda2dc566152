#pragma once

#include "net/Http.h"

namespace jobsmith::net {

/// The code for an answer that the file is missing or forbidden.
constexpr auto downloadRefusedCode = "download"_L1;

/// Writes what is at an http or https address to `path`, whole or not at all. It follows redirects,
/// and sends the request's headers, but for If-None-Match, only to the origin that it names.
/// After the status 304, `path` is as it was.
void download(HttpClient &http, const Request &request, const QString &path, QObject *context,
              const Callback<Response> &done);

} // namespace jobsmith::net
