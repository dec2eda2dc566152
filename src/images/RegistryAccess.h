#pragma once

#include "images/DockerLogin.h"
#include "job/ImageReference.h"
#include "net/Http.h"

#include <QDeadlineTimer>
#include <QHash>
#include <QSet>

namespace jobsmith::images {

/// Gets the answer to one request from an OCI registry, through its redirects and its challenge.
/// It tries without a login first, so that it can tell whether an image is private.
class RegistryAccess
{
public:
    struct Query
    {
        ImageReference image;
        std::optional<Login> login; ///< Without one, the user's Docker login is looked for.
        QUrl url;                   ///< It may be relative to the image's repository.
        QByteArray method = "GET";
    };

    struct Answer
    {
        net::Response response;
        QUrl url; ///< What has answered in the end.
        bool wasChallenged = false;
        bool usedLogin = false; ///< Not if it only lifted the limit on strangers' requests.
    };

    explicit RegistryAccess(net::HttpClient &http);

    /// Any answer is a success, whatever its status.
    void ask(const Query &query, QObject *context, const Callback<Answer> &done);

private:
    struct Pass
    {
        QByteArray authorization;
        QDeadlineTimer validity;
    };

    using PassOrRefusal = tl::expected<Pass, net::Response>;

    QUrl repositoryOf(const ImageReference &image) const;
    void askAs(const Query &query, QObject *context, const Callback<Answer> &done);
    void send(const net::Request &request, QObject *context, const Callback<Answer> &done,
              int redirects = 0);
    void earnPass(const Query &query, const Answer &refusal, QObject *context,
                  const Callback<PassOrRefusal> &done);

    net::HttpClient &m_http;
    QHash<QString, Pass> m_passes; ///< By repository and login.
    QSet<QString> m_loopbackWithTls;
};

} // namespace jobsmith::images
