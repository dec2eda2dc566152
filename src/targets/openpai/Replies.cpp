#include "targets/openpai/Replies.h"

#include "core/Tr.h"
#include "net/Address.h"

#include <QJsonDocument>

namespace jobsmith::openpai {

ErrorReply ErrorReply::of(const net::Response &response)
{
    const QJsonObject body = QJsonDocument::fromJson(response.body).object();
    return {body["code"_L1].toString(), body["message"_L1].toString()};
}

QString ErrorReply::gist() const
{
    QString line = message.section(u'\n', 0, 0).simplified().left(300);
    while (line.endsWith(u'.') || line.endsWith(u':'))
        line.chop(1);
    return line;
}

Error explainFailure(const QString &target, const net::Response &response)
{
    const QString status = QString::number(response.status);
    if (response.status / 100 == 3) {
        const QString origin = net::originOf(QUrl::fromEncoded(response.headers["location"]));
        return {"redirect"_L1,
                Tr::tr("%1 redirects to %2, and Jobsmith follows no redirect. If that is your "
                       "cluster, make it the target's address.")
                    .arg(target, origin.isEmpty() ? Tr::tr("another page") : origin)};
    }
    const ErrorReply errorReply = ErrorReply::of(response);
    const QString said = errorReply.gist();
    if (said.isEmpty()) {
        return {"server"_L1,
                Tr::tr("%1 answered with a page of status %2 that is not from OpenPAI's API. The "
                       "cluster or a proxy before it may be down; try again later.")
                    .arg(target, status)};
    }
    if (response.status >= 500)
        return {"server"_L1, Tr::tr("%1 failed with status %2: %3.").arg(target, status, said)};
    // A 404 without a code is the portal's, and says nothing of what was asked for.
    const QLatin1StringView missing = errorReply.code == "NoJobError"_L1 ? noJobCode : notFoundCode;
    return {response.status == 404 && !errorReply.code.isEmpty() ? missing : "refused"_L1,
            Tr::tr("%1 refused: %2.").arg(target, said)};
}

bool isMissing(const Error &error)
{
    return error.code == noJobCode || error.code == notFoundCode;
}

Error unexpectedReply(const QString &target)
{
    return {"bad-reply"_L1, Tr::tr("The reply of %1 is not the JSON that OpenPAI sends. A proxy or "
                                   "a sign-in page may be in the way.")
                                .arg(target)};
}

Result<QJsonObject> objectOf(const QString &target, const net::Response &response)
{
    if (!response.isSuccess())
        return fail(explainFailure(target, response));
    const QJsonDocument document = QJsonDocument::fromJson(response.body);
    if (!document.isObject())
        return fail(unexpectedReply(target));
    return document.object();
}

} // namespace jobsmith::openpai
