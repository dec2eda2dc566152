#include "targets/openpai/HistoryReader.h"

#include "core/Steps.h"
#include "targets/openpai/JobReader.h"
#include "targets/openpai/Replies.h"

namespace jobsmith::openpai {
namespace {

constexpr int mostEarlier = 10;

/// A cluster can be set to keep no history.
Step readingPart(const Api &api, const QString &path,
                 const std::function<void(const QJsonObject &)> &use)
{
    return [=](const Callback<> &next) {
        api.get(path, [=](const Result<QJsonObject> &reply) {
            next(!reply && isMissing(reply.error()) ? Result<>() : reply.map(use));
        });
    };
}

} // namespace

void askForHistory(const Api &api, const QString &jobId, const Callback<RunHistory> &done)
{
    api.get(jobPath(jobId), onSuccess(done, [=](const QJsonObject &detail) {
                const auto history =
                    std::make_shared<RunHistory>(RunHistory{{}, attemptsFromDetail(detail)});
                const int latest = detail["jobStatus"_L1]["attemptId"_L1].toInt();
                QList<Step> steps;
                for (const auto &[jobAttempt, task, reason] : std::as_const(history->attempts)) {
                    if (task.retries > 0 && steps.size() < mostEarlier)
                        steps << readingPart(
                            api, taskPath(jobId, latest, task.role, task.index) + "/attempts"_L1,
                            [history](const QJsonObject &reply) {
                                history->attempts += earlierAttemptsFromTask(reply);
                            });
                }
                for (int attempt = latest - 1; attempt >= std::max(latest - mostEarlier, 0);
                     --attempt)
                    steps << readingPart(api, jobPath(jobId) + u"/attempts/%1"_s.arg(attempt),
                                         [history](const QJsonObject &reply) {
                                             history->attempts += attemptsFromDetail(reply);
                                         });
                steps << readingPart(api, jobPath(jobId) + "/events"_L1,
                                     [history](const QJsonObject &reply) {
                                         history->events = eventsFromPage(reply);
                                     });
                inSequence(steps, onSuccess(done, [history, done] { done(*history); }));
            }));
}

} // namespace jobsmith::openpai
