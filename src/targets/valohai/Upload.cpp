#include "targets/valohai/Upload.h"

#include "core/AtomicFile.h"
#include "core/ByteSize.h"
#include "core/Program.h"
#include "core/Steps.h"
#include "core/Tr.h"

#include <QDir>
#include <QTemporaryDir>
#include <QUuid>

namespace jobsmith::valohai {
namespace {

using Stage = std::shared_ptr<QTemporaryDir>;

QString archiveOf(const Stage &stage)
{
    return stage->filePath(u"data.tgz"_s);
}

void runStep(const Program &program, QObject *context, const Callback<QByteArray> &done)
{
    program.run(context, [done](const Program::Outcome &outcome) {
        done(outcome.exitCode == 0
                 ? Result<QByteArray>(outcome.output)
                 : fail("pack"_L1,
                        Tr::tr("The folder cannot be packed. %1")
                            .arg(QString::fromUtf8(outcome.errors.left(300)).simplified())));
    });
}

/// Yields the archive's SHA-256. Without times and owners, the same files give the same one.
void pack(const Package &package, const Stage &stage, QObject *context,
          const Callback<QByteArray> &done)
{
    const QString own = stage->filePath(u"own"_s);
    QDir().mkpath(QFileInfo(own + u'/' + package.fileName).path());
    if (const Result<> written = writeAtomically(own + u'/' + package.fileName, package.text);
        !written)
        return done(fail(written.error()));
    const QStringList arguments{u"--create"_s,
                                "--file="_L1 + archiveOf(stage),
                                u"--use-compress-program=gzip -n"_s,
                                u"--mtime=@0"_s,
                                u"--owner=0"_s,
                                u"--group=0"_s,
                                u"--numeric-owner"_s,
                                u"--no-recursion"_s,
                                "--directory="_L1
                                    + (package.code.path.isEmpty() ? own : package.code.path),
                                u"--null"_s,
                                u"--files-from=-"_s,
                                "--directory="_L1 + own,
                                "--add-file="_L1 + package.fileName};
    const auto time = std::chrono::minutes(30);
    runStep({u"tar"_s, arguments, package.code.files.join(QChar::Null).toUtf8(), time}, context,
            onSuccess(done, [=] {
                runStep({u"sha256sum"_s, {archiveOf(stage)}, {}, time}, context,
                        onSuccess(done, [done](const QByteArray &line) { done(line.left(64)); }));
            }));
}

net::Request importRequest(const QUrl &address, const Package &package, const QString &archive)
{
    const QByteArray boundary = QUuid::createUuid().toByteArray(QUuid::Id128);
    const auto partOf = [&](const QByteArray &name) {
        return "--" + boundary + "\r\nContent-Disposition: form-data; name=\"" + name + '"';
    };
    return {.url = address,
            .method = "POST",
            .headers = {{"Content-Type", "multipart/form-data; boundary=" + boundary}},
            .body = partOf("data")
                    + "; filename=\"data.tgz\"\r\nContent-Type: application/gzip\r\n\r\n",
            .bodyFile = archive,
            .bodyEnd = "\r\n" + partOf("description") + "\r\n\r\nFrom Jobsmith\r\n"
                       + partOf("yaml_path") + "\r\n\r\n" + package.fileName.toUtf8() + "\r\n--"
                       + boundary + "--\r\n"};
}

} // namespace

void upload(const Api &api, const QString &project, const Package &package,
            const std::function<void(const QString &)> &progress, const Callback<QString> &done)
{
    const auto stage = std::make_shared<QTemporaryDir>();
    const auto finish = onSuccess(done, [stage, done](const QJsonObject &commit) {
        done(commit["identifier"_L1].toString());
    });
    progress(Tr::tr("Packing the folder…"));
    pack(package, stage, api.context, onSuccess(done, [=](const QByteArray &hash) {
             api.get(u"commits/~%1/?project=%2"_s.arg(QString::fromLatin1(hash), project),
                     [=](const Result<QJsonObject> &known) {
                         if (known)
                             return finish(known);
                         net::Request request = importRequest(
                             api.account.addressOf(u"projects/%1/import-package/"_s.arg(project)),
                             package, archiveOf(stage));
                         request.onProgress = [progress](qint64 bytes, qint64 total) {
                             progress(Tr::tr("Uploading %1: %2%")
                                          .arg(sizeText(total))
                                          .arg(bytes * 20 / std::max<qint64>(total, 1) * 5));
                         };
                         api.send(request, finish);
                     });
         }));
}

} // namespace jobsmith::valohai
