#include "targets/openpai/JobNames.h"

#include "core/Steps.h"
#include "net/Address.h"
#include "targets/openpai/Replies.h"

#include <QJsonArray>
#include <QRegularExpression>
#include <QSet>

namespace jobsmith::openpai {
namespace {

constexpr qsizetype longestStem = 240; // A name may have 255 characters.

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
        const Complaint complaint = Complaint::of(response);
        if (response.status == 404 && complaint.code == "NoJobError"_L1)
            return done(false);
        // ltp-platform fails on a job that it does not know.
        if (response.status == 500 && !complaint.message.isEmpty())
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
    static const QRegularExpression counter(uR"(-([1-9]\d{0,8})$)"_s);
    const QString stem = QString(taken).remove(counter).left(longestStem);
    const int first = std::max(counter.match(taken).captured(1).toInt(), 1) + 1;
    findNamesWith(api, stem, onSuccess(done, [=](const QSet<QString> &names) {
                      const auto numbered = [&](int number) {
                          return stem + u'-' + QString::number(number);
                      };
                      int number = first;
                      while (names.contains(numbered(number)))
                          ++number;
                      done(numbered(number));
                  }));
}

} // namespace jobsmith::openpai
