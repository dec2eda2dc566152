#include "targets/openpai/JobNames.h"

#include "core/Steps.h"
#include "job/Names.h"
#include "net/Address.h"
#include "targets/openpai/Replies.h"

#include <QJsonArray>

#include <QSet>

namespace jobsmith::openpai {
namespace {

/// Yields the names of the user's jobs that hold `part`, and perhaps some more.
void findNamesWith(const Api &api, const QString &part, const Callback<QSet<QString>> &done)
{
    const auto collect = [api, done](const QJsonObject &page) {
        if (!page["data"_L1].isArray())
            return done(fail(unexpectedReply(api.name())));
        QSet<QString> names;
        for (const QJsonValue job : page["data"_L1].toArray())
            names.insert(job["name"_L1].toString());
        done(names);
    };
    api.user(onSuccess(done, [=](const QString &user) {
        api.get(u"/jobs?username=%1&keyword=%2&limit=50000&withTotalCount=true"_s.arg(
                    net::escaped(user), net::escaped(part)),
                onSuccess(done, collect));
    }));
}

} // namespace

QString jobId(const QString &user, const QString &name)
{
    return user + u'~' + name;
}

void isNameTaken(const Api &api, const QString &name, const Callback<bool> &done)
{
    const auto judge = [=](const net::Response &response) {
        const ErrorReply errorReply = ErrorReply::of(response);
        if (response.status == 404 && errorReply.code == "NoJobError"_L1)
            return done(false);
        // ltp-platform fails on a job that it does not know.
        if (response.status == 500 && !errorReply.message.isEmpty())
            return findNamesWith(api, name, onSuccess(done, [=](const QSet<QString> &names) {
                                     done(names.contains(name));
                                 }));
        done(objectOf(api.name(), response).and_then([&](const QJsonObject &job) {
            return job.contains("jobStatus"_L1) ? Result<bool>(true)
                                                : fail(unexpectedReply(api.name()));
        }));
    };
    api.user(onSuccess(done, [=](const QString &user) {
        api.send({jobPath(jobId(user, name))}, onSuccess(done, judge));
    }));
}

void findNextName(const Api &api, const QString &taken, const Callback<QString> &done)
{
    findNamesWith(
        api, stemOf(taken), onSuccess(done, [=](const QSet<QString> &names) {
            done(nameAfter(taken, [&](const QString &name) { return names.contains(name); }));
        }));
}

} // namespace jobsmith::openpai
