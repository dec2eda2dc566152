#include "images/RegistryAccess.h"

#include "core/Steps.h"
#include "core/Tr.h"
#include "net/Address.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace jobsmith::images {
namespace {

constexpr int mostRedirects = 5;

constexpr auto manifestTypes = "application/vnd.oci.image.index.v1+json, "
                               "application/vnd.oci.image.manifest.v1+json, "
                               "application/vnd.docker.distribution.manifest.list.v2+json, "
                               "application/vnd.docker.distribution.manifest.v2+json, "
                               "application/json";

QByteArray basicAuthorization(const Login &login)
{
    return "Basic " + (login.user + u':' + login.secret).toUtf8().toBase64();
}

/// A quoted value may hold commas.
QString challengePart(const QByteArray &challenge, QLatin1StringView name)
{
    const QRegularExpression part(uR"re([\s,]%1=(?|"([^"]*)"|([^\s,]*)))re"_s.arg(name),
                                  QRegularExpression::CaseInsensitiveOption);
    return part.match(QString::fromLatin1(challenge)).captured(1);
}

net::Request tokenRequest(const RegistryAccess::Query &query, const QByteArray &challenge)
{
    net::Request request{QUrl(challengePart(challenge, "realm"_L1))};
    QString form =
        u"service=%1&scope=%2"_s.arg(net::escaped(challengePart(challenge, "service"_L1)),
                                     net::escaped(u"repository:%1:pull"_s.arg(query.image.path)));
    if (query.login && query.login->user.isEmpty()) {
        form += "&grant_type=refresh_token&client_id=jobsmith&refresh_token="_L1
                + net::escaped(query.login->secret);
        return {request.url,
                "POST",
                {{"Content-Type", "application/x-www-form-urlencoded"}},
                form.toLatin1()};
    }
    request.url.setQuery(
        request.url.hasQuery() ? request.url.query(QUrl::FullyEncoded) + u'&' + form : form);
    if (query.login)
        request.headers.insert("Authorization", basicAuthorization(*query.login));
    return request;
}

} // namespace

RegistryAccess::RegistryAccess(net::HttpClient &http)
    : m_http(http)
{
}

/// As with Docker, only a registry on this computer may do without TLS.
QUrl RegistryAccess::repositoryOf(const ImageReference &image) const
{
    const QString host =
        image.host == ImageReference::dockerHub ? u"registry-1.docker.io"_s : image.host;
    QUrl url(u"http://%1/v2/%2/"_s.arg(host, image.path));
    if (net::isUnencrypted(url) || m_loopbackWithTls.contains(image.host))
        url.setScheme(u"https"_s);
    return url;
}

void RegistryAccess::ask(const Query &query, QObject *context, const Callback<Answer> &done)
{
    const auto retryWith = [=, this](const Answer &refusal, const std::optional<Login> &login) {
        if (!login)
            return done(refusal);
        askAs({query.image, login, query.url, query.method}, context,
              onSuccess(done, [=](Answer answer) {
                  if (refusal.response.status != 429)
                      return done(answer);
                  answer.usedLogin = false;
                  done(answer.response.status == 401 ? refusal : answer);
              }));
    };
    const auto judge = [=, this](const Answer &answer) {
        const int status = answer.response.status;
        if (status == 400 && repositoryOf(query.image).scheme() == "http"_L1) {
            m_loopbackWithTls.insert(query.image.host);
            return ask(query, context, done);
        }
        // Some registries tell a stranger that a private image is not there.
        if (status != 401 && status != 403 && status != 429
            && (status != 404 || !answer.wasChallenged))
            return done(answer);
        if (query.login)
            return retryWith(answer, query.login);
        findDockerLogin(query.image.host, context, std::bind_front(retryWith, answer));
    };
    askAs({query.image, {}, query.url, query.method}, context, onSuccess(done, judge));
}

void RegistryAccess::askAs(const Query &query, QObject *context, const Callback<Answer> &done)
{
    const QUrl repository = repositoryOf(query.image);
    const net::Request request{
        repository.resolved(query.url), query.method, {{"Accept", manifestTypes}}};
    if (net::originOf(request.url) != net::originOf(repository))
        return send(request, context, done);

    const QString key = repository.toString()
                        + QString::fromLatin1(basicAuthorization(query.login.value_or(Login())));
    const auto sendWith = [=, this](const Pass &pass) {
        net::Request signedRequest = request;
        signedRequest.headers.insert("Authorization", pass.authorization);
        send(signedRequest, context, onSuccess(done, [=, this](const Answer &answer) {
                 if (answer.response.status == 401)
                     m_passes.remove(key);
                 done(Answer{answer.response, answer.url, true, query.login.has_value()});
             }));
    };
    if (m_passes.contains(key) && !m_passes[key].validity.hasExpired())
        return sendWith(m_passes[key]);

    const auto meetChallenge = [=, this](const Answer &answer) {
        if (answer.response.status != 401 || net::originOf(answer.url) != net::originOf(repository))
            return done(answer);
        earnPass(query, answer, context, onSuccess(done, [=, this](const PassOrRefusal &pass) {
                     if (!pass)
                         return done(
                             Answer{pass.error(), answer.url, true, query.login.has_value()});
                     sendWith(*m_passes.insert(key, *pass));
                 }));
    };
    send(request, context, onSuccess(done, meetChallenge));
}

void RegistryAccess::earnPass(const Query &query, const Answer &refusal, QObject *context,
                              const Callback<PassOrRefusal> &done)
{
    static const QRegularExpression printable(uR"(\A[!-~]+\z)"_s);
    const QByteArray challenge = refusal.response.headers["www-authenticate"];
    if (!challenge.toLower().startsWith("bearer"))
        return done(query.login ? PassOrRefusal(Pass{basicAuthorization(*query.login),
                                                     QDeadlineTimer::Forever})
                                : PassOrRefusal(tl::unexpect, refusal.response));
    const net::Request request = tokenRequest(query, challenge);
    if (net::isUnencrypted(request.url))
        return done(fail("unencrypted"_L1,
                         Tr::tr("%1 asks for a sign-in without https.").arg(query.image.host)));
    send(request, context, onSuccess(done, [refusal, done](const Answer &answer) {
             const QJsonObject grant = QJsonDocument::fromJson(answer.response.body).object();
             const QString token = grant["token"_L1].toString(grant["access_token"_L1].toString());
             const std::chrono::seconds life(grant["expires_in"_L1].toInt(60));
             if (answer.response.isSuccess() && token.contains(printable))
                 return done(
                     PassOrRefusal(Pass{"Bearer " + token.toLatin1(), QDeadlineTimer(life / 2)}));
             // A token service that is busy or broken says nothing about the image.
             const int status = answer.response.status;
             done(PassOrRefusal(tl::unexpect, status == 429 || status >= 500 ? answer.response
                                                                             : refusal.response));
         }));
}

void RegistryAccess::send(const net::Request &request, QObject *context,
                          const Callback<Answer> &done, int redirects)
{
    m_http.send(request, context, onSuccess(done, [=, this](const net::Response &response) {
                    if (response.status / 100 != 3 || !response.headers.contains("location")
                        || !request.body.isEmpty())
                        return done(Answer{response, request.url});
                    net::Request next = request;
                    next.url =
                        request.url.resolved(QUrl::fromEncoded(response.headers["location"]));
                    if (redirects == mostRedirects || net::isUnencrypted(next.url))
                        return done(fail("redirect"_L1,
                                         Tr::tr("%1 redirects without end, or away from https.")
                                             .arg(net::originOf(request.url))));
                    if (net::originOf(next.url) != net::originOf(request.url))
                        next.headers.remove("Authorization");
                    send(next, context, done, redirects + 1);
                }));
}

} // namespace jobsmith::images
