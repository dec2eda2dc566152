#include "net/Download.h"

#include "core/Steps.h"
#include "core/Tr.h"
#include "net/Address.h"

#include <QDir>
#include <QSaveFile>

namespace jobsmith::net {
namespace {

constexpr int mostRedirects = 10;

void downloadFrom(HttpClient &http, Request request, const QString &path, int redirectsLeft,
                  QObject *context, const Callback<Response> &done)
{
    const auto file = std::make_shared<QSaveFile>(path);
    const auto cannotWrite = [file] {
        return fail("write"_L1,
                    Tr::tr("Cannot write %1: %2.").arg(file->fileName(), file->errorString()));
    };
    if (!QDir().mkpath(QFileInfo(path).path()) || !file->open(QIODevice::WriteOnly))
        return done(cannotWrite());
    // Without this header, Qt would unpack an archive that the server calls encoded.
    request.headers.insert("Accept-Encoding", "identity");
    if (!request.url.userName().isEmpty())
        request.headers.insert(
            "Authorization",
            "Basic "
                + (request.url.userName() + u':' + request.url.password()).toUtf8().toBase64());

    const auto judge = [=, &http](const Response &response) {
        if (response.isSuccess())
            return done(file->flush() && file->commit() ? Result<Response>(response)
                                                        : cannotWrite());
        if (response.status == 304)
            return done(response);
        if (response.status / 100 != 3 || !response.headers.contains("location")
            || redirectsLeft == 0)
            return done(fail(response.status >= 500 ? "server"_L1 : downloadRefusedCode,
                             Tr::tr("%1 answers with the status %2.")
                                 .arg(originOf(request.url))
                                 .arg(response.status)));
        Request next = request;
        next.url = request.url.resolved(QUrl::fromEncoded(response.headers["location"]));
        if (originOf(next.url) != originOf(request.url))
            next.headers.removeIf(
                [](const auto &header) { return header.key() != "If-None-Match"; });
        // The address may lead to another file by now, which is older.
        next.headers.remove("If-Modified-Since");
        downloadFrom(http, next, path, redirectsLeft - 1, context, done);
    };
    http.stream(
        request, 2 * networkTimeout(), context,
        [file](const QByteArray &bytes) { file->write(bytes); }, onSuccess(done, judge));
}

} // namespace

void download(HttpClient &http, const Request &request, const QString &path, QObject *context,
              const Callback<Response> &done)
{
    downloadFrom(http, request, path, mostRedirects, context, done);
}

} // namespace jobsmith::net
