#include "targets/local/InputCache.h"

#include "core/Tr.h"
#include "net/Download.h"
#include "runs/DiskUse.h"
#include "settings/JsonFile.h"
#include "targets/Cluster.h"

#include <QCryptographicHash>
#include <QFileInfo>

#include <cstdio>

namespace jobsmith::local {
namespace {

/// The header by which the server can later be asked whether the file is still the same.
QJsonObject conditionFrom(const net::Response &response)
{
    const QByteArray modified = response.headers["last-modified"];
    if (const QByteArray tag = response.headers["etag"]; !tag.isEmpty())
        return {{u"If-None-Match"_s, QString::fromLatin1(tag)}};
    // A file that was changed in the second of the answer can change again under the same time.
    if (!modified.isEmpty() && modified != response.headers["date"])
        return {{u"If-Modified-Since"_s, QString::fromLatin1(modified)}};
    return {};
}

/// Runs that have the old copy mounted keep it.
Result<> replaceCopy(const QString &path, const QString &download)
{
    // Without isolation, a task gets this very file.
    QFile::setPermissions(download, QFile::ReadOwner | QFile::ReadGroup | QFile::ReadOther);
    if (std::rename(QFile::encodeName(download).constData(), QFile::encodeName(path).constData())
        == 0)
        return {};
    return fail("write"_L1, Tr::tr("Cannot write %1: %2.").arg(path, qt_error_string(errno)));
}

} // namespace

InputCache::InputCache(const QString &dataFolder)
    : m_folder(inputCacheOf(dataFolder))
{
}

QString InputCache::pathOf(const QString &address) const
{
    return m_folder + u'/'
           + QString::fromLatin1(
               QCryptographicHash::hash(address.toUtf8(), QCryptographicHash::Sha256).toHex());
}

void InputCache::update(const QString &address, net::Request request, bool ignoresCopy,
                        QObject *context, const Callback<Staleness> &done)
{
    const QString path = pathOf(address);
    const JsonFile facts(path + ".json"_L1, 1);
    const bool hasCopy = !ignoresCopy && QFile::exists(path);
    const QJsonObject condition =
        hasCopy ? facts.read().value_or(QJsonObject())["condition"_L1].toObject() : QJsonObject();
    request.url = QUrl(address);
    for (const QString &header : condition.keys())
        request.headers.insert(header.toLatin1(), condition[header].toString().toLatin1());

    const QString download = path + u'.' + Run::newId();
    net::download(m_http, request, download, context, [=](const Result<net::Response> &answer) {
        if (!answer && hasCopy && isTransient(answer.error()))
            return done(
                std::max(QFileInfo(path).lastModified(), QFileInfo(facts.path()).lastModified()));
        if (!answer)
            return done(fail(answer.error()));
        const bool isSame = hasCopy && answer->status == 304;
        if (const Result<> stored = isSame ? Result<>() : replaceCopy(path, download); !stored)
            return done(fail(stored.error()));
        // Without this file, the next run only downloads the input again.
        std::ignore =
            facts.replace({{u"condition"_s, isSame ? condition : conditionFrom(*answer)}});
        done(Staleness());
    });
}

} // namespace jobsmith::local
