#pragma once

#include "net/Http.h"
#include "settings/Profiles.h"

#include <QDeadlineTimer>

namespace jobsmith::openpai {

/// Where the REST server listens without the front proxy.
constexpr int restServerPort = 9186;

/// A request to the REST server.
struct Call
{
    QString path; ///< Below /api/v2, with its query, and escaped.
    QByteArray method = "GET";
    QByteArray body = {};
    QByteArray contentType = "application/json";
    QByteArray authorization = {};
};

/// The places where the API may be, given any address of the cluster; the likeliest first.
QList<QUrl> apiCandidates(const QUrl &address);

/// The way to one cluster's REST server: it finds the API, and keeps to the rate limits.
class Connection
{
public:
    struct Server
    {
        QUrl api;
        QString version;
        bool usesSingleSignOn = false;
    };

    explicit Connection(const TargetProfile &profile);

    const QString &name() const { return m_name; }
    net::HttpClient &http() { return m_http; }

    /// Searches anew each time.
    void search(QObject *context, const Callback<Server> &done);
    /// Remembers what it has found.
    void locate(QObject *context, const Callback<Server> &done);
    /// After a 429, requests of the same kind fail at once until the limit is lifted.
    void send(const Call &call, QObject *context, const Callback<net::Response> &done);

private:
    enum Limit { AnyRequest, Lists, Submissions, LimitCount };

    void tryCandidates(QList<QUrl> candidates, const std::optional<Error> &clue, QObject *context,
                       const Callback<Server> &done);
    void sendWithin(Limit limit, const net::Request &request, QObject *context,
                    const Callback<net::Response> &done);

    QString m_name;
    QUrl m_address;
    net::HttpClient m_http;
    std::optional<Server> m_server;
    std::array<QDeadlineTimer, LimitCount> m_holds;
};

} // namespace jobsmith::openpai
