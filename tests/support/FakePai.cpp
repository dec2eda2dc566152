#include "support/FakePai.h"

#include "support/Cli.h"
#include "support/Files.h"
#include "yaml/Tree.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace jobsmith::test {
namespace {

constexpr auto apiRoot = "/rest-server/api/v2"_L1;

QByteArray bodyBytes(const QJsonValue &body)
{
    if (body.isObject())
        return QJsonDocument(body.toObject()).toJson(QJsonDocument::Compact);
    return body.isArray() ? QJsonDocument(body.toArray()).toJson(QJsonDocument::Compact)
                          : body.toString().toUtf8();
}

net::Headers headersOf(const QJsonValue &message)
{
    net::Headers headers;
    const QJsonObject recorded = message["headers"_L1].toObject();
    for (const QString &name : recorded.keys())
        headers.insert(name.toLower().toUtf8(), recorded[name].toString().toUtf8());
    for (const char *name : {"content-length", "transfer-encoding", "connection"})
        headers.remove(name);
    return headers;
}

QJsonValue recordedBody(const char *name)
{
    return exchange(name).value("response"_L1)["body"_L1];
}

Reply withBody(const char *recording, const QJsonValue &body)
{
    Reply reply = recordedReply(recording);
    reply.body = bodyBytes(body);
    return reply;
}

bool isOnRoute(const Request &request, const QByteArray &route)
{
    return (request.method + ' ' + request.url.toString().remove(apiRoot).toUtf8())
        .startsWith(route);
}

QJsonValue asJson(const yaml::Node &node)
{
    QJsonObject object;
    for (const auto &[key, value] : node.entries)
        object.insert(key->string(), asJson(*value));
    QJsonArray array;
    for (const yaml::Node *item : node.items)
        array.append(asJson(*item));
    if (!node.isScalar())
        return node.isMap() ? QJsonValue(object) : array;
    if (node.is(yaml::ScalarType::Boolean))
        return node.scalar.number != 0;
    return node.number() ? QJsonValue(*node.number()) : node.string();
}

QJsonObject listRowOf(const QJsonObject &detail)
{
    QJsonObject row = recordedBody("list-page-1")["data"_L1][0].toObject();
    const QJsonObject status = detail["jobStatus"_L1].toObject();
    for (const QString &key : row.keys()) {
        if (status.contains(key) || detail.contains(key))
            row[key] = status.contains(key) ? status[key] : detail[key];
    }
    return row;
}

} // namespace

QJsonObject exchange(const char *name)
{
    static QHash<QByteArray, QJsonObject> known;
    QJsonObject &recorded = known[name];
    if (recorded.isEmpty())
        recorded =
            QJsonDocument::fromJson(contentOf(referencePath(u"openpai/exchanges/%1.json"_s.arg(
                                        QLatin1StringView(name)))))
                .object();
    if (recorded.isEmpty())
        qFatal("There is no recording \"%s\".", name);
    return recorded;
}

Request recordedRequest(const QJsonObject &recorded)
{
    const QJsonValue request = recorded["request"_L1];
    const QString path = request["path"_L1].toString();
    return {request["method"_L1].toString().toUtf8(),
            QUrl(path.startsWith("/api/"_L1) ? "/rest-server"_L1 + path : path), headersOf(request),
            bodyBytes(request["body"_L1])};
}

Reply recordedReply(const char *name)
{
    const QJsonValue response = exchange(name).value("response"_L1);
    return {response["status"_L1].toInt(), bodyBytes(response["body"_L1]), headersOf(response)};
}

FakePai::FakePai(Scheduler scheduler)
    : m_scheduler(scheduler)
    , m_server([this](const Request &request) { return handle(request); })
{
}

void FakePai::addTo(const Cli &cli) const
{
    cli.run({"target", "add", "pai", "--kind", "openpai", "--url", address()});
    if (const Cli::Outcome login = cli.run({"target", "login", "pai", "--token", "--yes"}, token);
        login.status != 0)
        qFatal("Cannot sign in: %s", login.err.constData());
}

void FakePai::setJob(const QString &name, const char *recording, const QString &user)
{
    QJsonObject detail = recordedBody(recording).toObject();
    QJsonObject status = detail["jobStatus"_L1].toObject();
    status["username"_L1] = user;
    detail["name"_L1] = name;
    detail["jobStatus"_L1] = status;
    m_jobs[user + u'~' + name] = detail;
}

void FakePai::intercept(const QByteArray &route, const LoopbackServer::Handler &handler, int times)
{
    m_interceptions.append({route, handler, times});
}

void FakePai::intercept(const QByteArray &route, const Reply &reply, int times)
{
    intercept(route, [reply](const Request &) { return reply; }, times);
}

QList<Request> FakePai::received(const QByteArray &route) const
{
    QList<Request> requests = m_server.requests();
    requests.removeIf([&](const Request &request) { return !isOnRoute(request, route); });
    return requests;
}

Reply FakePai::handle(const Request &request)
{
    for (Interception &interception : m_interceptions) {
        if (interception.times > 0 && isOnRoute(request, interception.route)) {
            --interception.times;
            return LoopbackServer::Handler(interception.handler)(request); // It may add another.
        }
    }
    return answer(request);
}

Reply FakePai::answer(const Request &request)
{
    if (request.url.path().startsWith("/log-manager/"_L1))
        return logContent(request);
    if (!request.url.path().startsWith(apiRoot))
        return {404, R"({"message":"Not Found"})"};
    const QString path = request.url.path().sliced(apiRoot.size());
    if (path == "/info"_L1 || path.endsWith("/login"_L1))
        return answerGuest(request, path);
    if (request.headers["authorization"] != "Bearer " + token)
        return recordedReply(request.headers.contains("authorization") ? "token-expired"
                                                                       : "token-missing");
    if (path == "/jobs"_L1)
        return request.method == "POST" ? submit(request) : list(request);
    if (path.startsWith("/jobs/"_L1))
        return answerAboutJob(request, path.split(u'/').sliced(2));
    return answerAboutCluster(request, path);
}

Reply FakePai::answerGuest(const Request &request, const QString &path) const
{
    if (path == "/info"_L1)
        return recordedReply(usesSingleSignOn ? "info-oidc" : "info");
    if (path.contains("/basic/"_L1) == usesSingleSignOn)
        return recordedReply(usesSingleSignOn ? "login-basic-on-oidc-cluster"
                                              : "oidc-login-on-basic-cluster");
    if (usesSingleSignOn) { // As if the identity provider had been visited.
        Reply reply = recordedReply("oidc-return-redirect");
        reply.headers["location"]
            .replace("http://127.0.0.1:21999/callback", request.parameter("redirect_uri").toUtf8())
            .replace("carol", "alice")
            .replace("TOKEN", token)
            .replace("example-nonce", request.parameter("from").toUtf8());
        return reply;
    }
    QJsonObject form = QJsonDocument::fromJson(request.body).object();
    for (const auto &[name, value] :
         QUrlQuery(form.isEmpty() ? QString::fromUtf8(request.body) : QString()).queryItems())
        form[name] = value;
    if (form["username"_L1] != "alice"_L1)
        return recordedReply("login-unknown-user");
    Reply reply = recordedReply(
        form["password"_L1] == "canary pass&word"_L1 ? "login-ok" : "login-wrong-password");
    reply.body.replace("TOKEN", token);
    return reply;
}

Reply FakePai::answerAboutCluster(const Request &request, const QString &path) const
{
    const bool isHived = m_scheduler == Scheduler::Hived;
    const QByteArray queue = request.parameter("vc").toUtf8();
    if (path == "/cluster/sku-types"_L1 && isHived)
        return recordedReply(
            (queue.isEmpty() ? "sku-types-hived" : "sku-types-hived-vc-" + queue).constData());
    if (path == "/cluster/sku-types"_L1)
        return recordedReply(queue.isEmpty() ? "sku-types-default-scheduler"
                                             : "sku-types-default-scheduler-with-vc");
    if (path == "/virtual-clusters"_L1 && request.url.hasQuery())
        return recordedReply("virtual-clusters-nodes-default-scheduler");
    const QMap<QString, const char *> recordings{
        {u"/virtual-clusters"_s,
         isHived ? "virtual-clusters-hived" : "virtual-clusters-default-scheduler"},
        {u"/users/alice"_s, "user"},
        {u"/storages"_s, "storages"},
        {u"/storages/blob-models"_s, "storage-azure-blob"},
        {u"/storages/nfs-data"_s, "storage-nfs"},
        {u"/tokens/check"_s, "token-check"},
        {u"/authn/basic/logout"_s, "logout"}};
    return recordedReply(recordings.value(path, "unknown-api"));
}

Reply FakePai::answerAboutJob(const Request &request, const QStringList &parts)
{
    const QString &id = parts.first();
    if (!m_jobs.contains(id))
        return recordedReply("job-detail-unknown");
    if (parts.size() == 1)
        return withBody("job-detail-running", m_jobs[id]);
    if (parts.last() == "config"_L1)
        return m_configs.contains(id) ? withBody("config-plain", m_configs[id])
                                      : recordedReply("config-secrets");
    if (parts.last() == "logs"_L1)
        return logList();
    if (request.method != "PUT") {
        const char *attempts = parts.size() == 3 ? "attempt-earlier" : "task-attempts";
        return recordedReply(parts.last() == "events"_L1 ? "events" : attempts);
    }
    if (!id.startsWith("alice~"_L1))
        return recordedReply("stop-forbidden");
    if (m_jobs[id].value("jobStatus"_L1)["subState"_L1] == "Completed"_L1)
        return recordedReply("stop-finished-job");
    if (QJsonDocument::fromJson(request.body)["value"_L1] != "STOP"_L1)
        return recordedReply("stop-bad-value");
    setJob(id.section(u'~', 1), "job-detail-stopped");
    return recordedReply("stop");
}

Reply FakePai::submit(const Request &request)
{
    if (request.body.size() > 102'400)
        return recordedReply("submit-over-size-limit");
    if (!request.headers["content-type"].startsWith("text/"))
        return recordedReply("submit-wrong-content-type-application-yaml");
    QJsonObject config = asJson(yaml::Tree::parse(request.body, yaml::jsYaml3)->root()).toObject();
    const QString name = config["name"_L1].toString();
    if (m_jobs.contains("alice~"_L1 + name))
        return recordedReply("submit-duplicate");
    for (const QJsonValue role : config["taskRoles"_L1].toObject()) {
        if (role["instances"_L1].isUndefined())
            return recordedReply("submit-no-instances");
    }
    if (config.contains("secrets"_L1))
        config["secrets"_L1] = "******"_L1;
    m_configs["alice~"_L1 + name] = config;
    setJob(name, "job-detail-just-submitted");
    return recordedReply("submit-ok");
}

Reply FakePai::list(const Request &request) const
{
    QList<QJsonObject> rows;
    for (const QJsonObject &detail : m_jobs) {
        const QJsonObject row = listRowOf(detail);
        const auto passes = [&](const char *parameter, QLatin1StringView key) {
            const QString wanted = request.parameter(parameter);
            return wanted.isEmpty() || wanted.split(u',').contains(row[key].toString());
        };
        if (passes("username", "username"_L1) && passes("state", "state"_L1)
            && passes("vc", "virtualCluster"_L1)
            && row["name"_L1].toString().contains(request.parameter("keyword")))
            rows.append(row);
    }
    std::ranges::stable_sort(
        rows, {}, [](const QJsonObject &row) { return -row["submissionTime"_L1].toInteger(); });
    QJsonArray data;
    const int limit = request.parameter("limit").toInt();
    for (const QJsonObject &row :
         rows.mid(request.parameter("offset").toInt(), limit > 0 ? limit : 5000))
        data.append(row);
    if (request.parameter("withTotalCount") != "true"_L1)
        return withBody("list-all", data);
    return withBody("list-page-1", QJsonObject{{u"totalCount"_s, rows.size()}, {u"data"_s, data}});
}

Reply FakePai::logList() const
{
    const QString pattern = recordedBody("log-list")["locations"_L1][0]["uri"_L1].toString();
    QJsonArray locations;
    for (const QString &name : logs.keys()) {
        const QString uri = QString(pattern)
                                .replace("init.log"_L1, "user-"_L1 + name)
                                .replace("LOG_TOKEN"_L1, QLatin1StringView(logToken));
        locations.append(QJsonObject{{u"name"_s, name}, {u"uri"_s, uri}});
    }
    return logs.isEmpty() ? recordedReply("log-list-waiting")
                          : withBody("log-list", QJsonObject{{u"locations"_s, locations}});
}

Reply FakePai::logContent(const Request &request) const
{
    if (request.parameter("token").toUtf8() != logToken)
        return recordedReply("log-content-expired-log-token");
    const QString name = request.url.fileName().remove("user-"_L1);
    if (!logs.contains(name))
        return recordedReply("log-content-rotated-missing");
    const QByteArray log = logs[name];
    const auto range = QRegularExpression(uR"(bytes=(\d+)-(\d*))"_s)
                           .match(QString::fromLatin1(request.headers["range"]));
    const qint64 first = range.captured(1).toLongLong();
    const bool isWhole = !range.hasMatch() || (log.isEmpty() && first == 0);
    if (!isWhole && first >= log.size()) {
        Reply reply = recordedReply("log-content-range-at-end");
        reply.headers["content-range"] = "bytes */" + QByteArray::number(log.size());
        return reply;
    }
    Reply reply = recordedReply(isWhole ? "log-content-full" : "log-content-range");
    reply.body = log.mid(
        first, range.captured(2).isEmpty() ? -1 : range.captured(2).toLongLong() - first + 1);
    if (!isWhole)
        reply.headers["content-range"] = u"bytes %1-%2/%3"_s.arg(first)
                                             .arg(first + reply.body.size() - 1)
                                             .arg(log.size())
                                             .toUtf8();
    return reply;
}

} // namespace jobsmith::test
