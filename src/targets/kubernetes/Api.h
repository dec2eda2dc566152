#pragma once

#include "net/Http.h"
#include "targets/Account.h"

#include <QJsonArray>
#include <QJsonObject>

namespace jobsmith::kubernetes {

class KubeAccount;

constexpr auto notFoundCode = "not-found"_L1;
constexpr auto forbiddenCode = "forbidden"_L1;
constexpr auto conflictCode = "conflict"_L1;
/// A resource version or a page's token is too old.
constexpr auto expiredCode = "expired"_L1;

/// Whether the thing is not there, or not for this user.
bool isDenial(const Error &error);

struct ObjectList
{
    QList<QJsonObject> items = {};
    QString version = {}; ///< From which a watch goes on.
};

/// Requests to one API server, on behalf of one operation. A path may have a query. After a 401,
/// the credentials are read anew and the request is sent once more.
struct Api
{
    /// Each takes a connection, whose handshake costs as much as several requests.
    static constexpr int requestsAtOnce = 2;
    static constexpr int usualPageSize = 500;

    KubeAccount &account;
    Initiative initiative;
    QObject *context;

    QString name() const;

    /// A status other than success is a failure, with the server's message.
    void call(const QByteArray &method, const QString &path, const QJsonObject &body,
              const Callback<QJsonObject> &done) const;
    void get(const QString &path, const Callback<QJsonObject> &done) const;
    /// A PATCH that adds to lists, where call() replaces them. Only built-in kinds take it.
    void mergeLists(const QString &path, const QJsonObject &patch,
                    const Callback<QJsonObject> &done) const;
    /// Deletes the object of that uid and no namesake, with all that it owns. Repeating is safe.
    void remove(const QString &path, const QString &uid, const Callback<> &done) const;
    /// All pages.
    void list(const QString &path, const Callback<ObjectList> &done,
              int pageSize = usualPageSize) const;
    /// The names in the first page of a list. The server leaves out all else, such as a Secret's
    /// data.
    void listNames(const QString &path, const Callback<QStringList> &done) const;
    /// See HttpClient::stream().
    void stream(const QString &path, std::chrono::seconds longestSilence,
                const std::function<void(const QByteArray &)> &take, const Callback<> &done) const;
};

/// `path` with one more parameter in its query.
QString withParameter(const QString &path, QLatin1StringView name, const QString &value);
/// The path of the objects of one kind in a namespace, or in none.
QString collectionPath(const QString &apiVersion, const QString &nameSpace, const QString &plural);
QString nameOf(const QJsonObject &object);
QString uidOf(const QJsonObject &object);
QString annotationOf(const QJsonObject &object, QLatin1StringView key);
QString labelOf(const QJsonObject &object, QLatin1StringView key);
QDateTime timeOf(const QJsonValue &value);

} // namespace jobsmith::kubernetes
