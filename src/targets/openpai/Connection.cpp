#include "targets/openpai/Connection.h"

#include "core/Steps.h"
#include "core/Tr.h"
#include "net/Address.h"
#include "targets/Account.h"
#include "targets/openpai/Replies.h"

#include <QDateTime>
#include <QRegularExpression>

namespace jobsmith::openpai {
namespace {

constexpr int portalPort = 9286;

/// Retry-After is always the whole window. The reset is measured by the server's own clock.
std::chrono::seconds timeToReset(const net::Response &response)
{
    const QDateTime now = QDateTime::fromString(
        QString::fromLatin1(response.headers["date"]).replace("GMT"_L1, "+0000"_L1),
        Qt::RFC2822Date);
    const qint64 reset = response.headers["x-ratelimit-reset"].toUInt();
    const qint64 seconds = now.isValid() && reset > 0
                               ? reset - now.toSecsSinceEpoch()
                               : response.headers.value("retry-after", "60").toInt();
    return std::chrono::seconds(std::clamp<qint64>(seconds, 1, 3600));
}

} // namespace

QList<QUrl> apiCandidates(const QUrl &address)
{
    static const QRegularExpression tail(
        uR"((/rest-server(/.*)?|/api(/v\d+.*)?|/[^/]*\.html?)?/*$)"_s);
    const QString prefix = address.path().remove(tail);
    QList<QUrl> candidates;
    const auto add = [&](const QString &path, int port) {
        QUrl url = address;
        url.setPath(path + "/api/v2"_L1);
        url.setPort(port);
        if (!candidates.contains(url))
            candidates.append(url);
    };
    for (const QString &root : {prefix, QString()}) {
        add(root + "/rest-server"_L1, address.port());
        add(root, address.port());
    }
    // Without the front proxy, each service has a port of its own.
    if (address.port() == portalPort)
        add({}, restServerPort);
    return candidates;
}

Connection::Connection(const TargetProfile &profile)
    : m_name(profile.name)
    , m_address(profile.address)
    , m_http({profile.authorities})
{
}

void Connection::search(QObject *context, const Callback<Server> &done)
{
    tryCandidates(apiCandidates(m_address), {}, context, done);
}

void Connection::locate(QObject *context, const Callback<Server> &done)
{
    if (m_server)
        done(*m_server);
    else
        search(context, done);
}

void Connection::tryCandidates(QList<QUrl> candidates, const std::optional<Error> &clue,
                               QObject *context, const Callback<Server> &done)
{
    if (candidates.isEmpty()) {
        return done(fail(clue.value_or(
            Error{"not-openpai"_L1, Tr::tr("%1 answers, but has no OpenPAI API. Use the address of "
                                           "the cluster's portal.")
                                        .arg(net::originOf(m_address))})));
    }
    const QUrl api = candidates.takeFirst();
    const auto judge = [=, this](const net::Response &response) {
        const QJsonObject info = objectOf(m_name, response).value_or(QJsonObject());
        if (info.contains("authnMethod"_L1)) {
            m_server = {api, info["version"_L1].toString().left(40),
                        info["authnMethod"_L1] == "OIDC"_L1};
            return done(*m_server);
        }
        // Searching on past a server that is down could find another cluster on the same host.
        if (response.status >= 500)
            return done(fail(explainFailure(net::originOf(api), response)));
        const bool isTelling = !clue && response.status / 100 == 3;
        tryCandidates(candidates, isTelling ? explainFailure(net::originOf(api), response) : clue,
                      context, done);
    };
    sendWithin(AnyRequest, {QUrl(api.toString(QUrl::FullyEncoded) + "/info"_L1)}, context,
               onSuccess(done, judge));
}

void Connection::send(const Call &call, QObject *context, const Callback<net::Response> &done)
{
    locate(context, onSuccess(done, [=, this](const Server &server) {
               net::Request request{QUrl(server.api.toString(QUrl::FullyEncoded) + call.path),
                                    call.method,
                                    {{"Accept", "application/json"}},
                                    call.body};
               if (!call.body.isEmpty())
                   request.headers.insert("Content-Type", call.contentType);
               if (!call.authorization.isEmpty())
                   request.headers.insert("Authorization", call.authorization);
               const Limit ofJobs = call.method == "POST" ? Submissions : Lists;
               sendWithin(call.path.section(u'?', 0, 0) == "/jobs"_L1 ? ofJobs : AnyRequest,
                          request, context, done);
           }));
}

void Connection::sendWithin(Limit limit, const net::Request &request, QObject *context,
                            const Callback<net::Response> &done)
{
    const auto refuse = [this, limit, done] {
        const qint64 ms = std::max(m_holds[limit], m_holds[AnyRequest]).remainingTime();
        done(fail(
            rateLimitedCode,
            Tr::tr("%1 has had too many requests, and takes more from %2 on (a pause of %3 s).")
                .arg(m_name, QTime::currentTime().addMSecs(int(ms) + 999).toString(),
                     QString::number((ms + 999) / 1000))));
    };
    if (!m_holds[limit].hasExpired() || !m_holds[AnyRequest].hasExpired())
        return refuse();
    m_http.send(request, context, onSuccess(done, [=, this](const net::Response &response) {
                    if (response.status != 429)
                        return done(response);
                    m_holds[limit].setRemainingTime(timeToReset(response));
                    refuse();
                }));
}

} // namespace jobsmith::openpai
