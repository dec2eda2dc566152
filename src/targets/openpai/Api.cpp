#include "targets/openpai/Api.h"

#include "core/Steps.h"
#include "formats/Format.h"
#include "net/Address.h"
#include "targets/openpai/Replies.h"

namespace jobsmith::openpai {

void Api::send(const Call &call, const Callback<net::Response> &done) const
{
    const auto sendAs = [call, done, *this](const TokenAccount::Credentials &credentials) {
        Call signedCall = call;
        signedCall.authorization = authorizationFor(credentials.token);
        connection.send(signedCall, context, onSuccess(done, [=, *this](net::Response response) {
                            if (response.status == 401) {
                                account.reject(credentials.token);
                                return send(call, done);
                            }
                            // Words of a failure are shown, and a proxy may have put the request
                            // among them.
                            if (!response.isSuccess())
                                response.body.replace(credentials.token.toLatin1(),
                                                      toBytes(secretMask));
                            done(response);
                        }));
    };
    account.credentials(initiative, context, onSuccess(done, sendAs));
}

void Api::get(const QString &path, const Callback<QJsonObject> &done) const
{
    send({path}, onSuccess(done, [done, target = name()](const net::Response &response) {
             done(objectOf(target, response));
         }));
}

void Api::user(const Callback<QString> &done) const
{
    account.credentials(
        initiative, context,
        onSuccess(done, [done](const TokenAccount::Credentials &found) { done(found.user); }));
}

QString jobPath(const QString &jobId)
{
    return "/jobs/"_L1 + net::escaped(jobId);
}

QString taskPath(const QString &jobId, int jobAttempt, const QString &role, qint64 index)
{
    return jobPath(jobId)
           + u"/attempts/%1/taskRoles/%2/taskIndex/%3"_s.arg(
               QString::number(jobAttempt), net::escaped(role), QString::number(index));
}

} // namespace jobsmith::openpai
