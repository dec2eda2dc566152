#include "targets/openpai/Delivery.h"

#include "core/Steps.h"
#include "core/Tr.h"
#include "formats/FieldPath.h"
#include "formats/yamlfile/YamlFile.h"
#include "targets/ArrivalCheck.h"
#include "targets/Cluster.h"
#include "targets/openpai/JobNames.h"
#include "targets/openpai/Refusals.h"
#include "targets/openpai/Replies.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace jobsmith::openpai {
namespace {

void refuseTakenName(const Api &api, const JobFile &file, const Callback<> &done)
{
    const QString name = file.jobs().first().name;
    findNextName(api, name, [=](const Result<QString> &next) {
        Error error = errorAt(
            file, {Field::Name}, nameTakenCode,
            Tr::tr("You have a job named \"%1\" on %2 already, and a name can be used only once.")
                .arg(name, api.name()));
        error.suggestion = next.value_or(QString());
        error.message += u' '
                         + (next ? Tr::tr("The next free one is \"%1\".").arg(*next)
                                 : Tr::tr("Choose another."));
        done(fail(error));
    });
}

/// Whether the server's copy has all that was sent. It spells dates anew, and masks secrets.
bool isCopyOf(const yaml::Node &sent, const QJsonValue &copy)
{
    if (sent.isMap())
        return std::ranges::all_of(sent.entries, [&](const yaml::Entry &entry) {
            return !entry.key->isString() || (!sent.parent && entry.key->text == "secrets")
                   || isCopyOf(*entry.value, copy[entry.key->string()]);
        });
    if (sent.isList()) {
        qsizetype index = 0;
        return copy.toArray().size() == std::ssize(sent.items)
               && std::ranges::all_of(sent.items, [&](const yaml::Node *item) {
                      return isCopyOf(*item, copy[index++]);
                  });
    }
    // The fork's YAML reader takes 010 for 10, and 1:30 for text.
    static const QRegularExpression decimal(uR"(^-?(0|[1-9]\d*)(\.\d+)?$)"_s);
    if (sent.number() && sent.string().contains(decimal))
        return copy.toDouble() == *sent.number();
    const bool isInDoubt = sent.style == yaml::Style::Plain && yaml::someDialectRetypes(sent.text);
    return sent.isString() && !isInDoubt ? copy.toString() == sent.string() : !copy.isUndefined();
}

void lookForJob(const Api &api, const Plan &plan, const Callback<ArrivalCheck::Finding> &done)
{
    using enum ArrivalCheck::Finding;
    const QString name = plan.submission.job().name;
    isNameTaken(api, name, onSuccess(done, [=](bool isThere) {
                    if (!isThere)
                        return done(Absent);
                    // The user may have taken the name from elsewhere since it was found free.
                    api.get(jobPath(jobId(api.account.user(), name)) + "/config"_L1,
                            onSuccess(done, [=](const QJsonObject &copy) {
                                done(isCopyOf(treeOf(plan.submission.file).root(), copy)
                                         ? Arrived
                                         : Namesake);
                            }));
                }));
}

/// If the server itself has failed on the job, one look is enough and `cause` is final.
void settleLostReply(const Api &api, const Plan &plan, const Error &cause, bool isCauseFinal,
                     const Callback<> &done)
{
    using enum ArrivalCheck::Finding;
    const auto conclude = [=](ArrivalCheck::Finding finding) {
        if (finding == Arrived)
            return done({});
        if (finding == Namesake)
            return refuseTakenName(api, plan.submission.file, done);
        if (finding == Absent && isCauseFinal)
            return done(fail(cause));
        done(fail(unconfirmedCode,
                  Tr::tr("%1 %2 The list of runs has \"%3\" as unknown until it turns up. Look "
                         "there before you submit it under another name.")
                      .arg(cause.message,
                           finding == Absent
                               ? Tr::tr("The job has not arrived so far.")
                               : Tr::tr("It is not known whether the job has arrived."),
                           plan.submission.job().name)));
    };
    ArrivalCheck().run(std::bind_front(lookForJob, api, plan),
                       isCauseFinal ? ArrivalCheck::IfAbsent::SaySo
                                    : ArrivalCheck::IfAbsent::AwaitIt,
                       api.context, conclude);
}

} // namespace

void requireFreeName(const Api &api, const JobFile &file, const Callback<> &done)
{
    isNameTaken(api, file.jobs().first().name, [=](const Result<bool> &isTaken) {
        if (!isTaken)
            return done(fail(isTaken.error().code,
                             Tr::tr("%1 The job was not sent.").arg(isTaken.error().message)));
        if (*isTaken)
            refuseTakenName(api, file, done);
        else
            done({});
    });
}

void deliver(const Api &api, const Plan &plan, const Callback<> &done)
{
    api.send({u"/jobs"_s, "POST", plan.payload, "text/yaml"},
             [=](const Result<net::Response> &reply) {
                 if (!reply) {
                     if (reply.error().code == signInCode || reply.error().code == rateLimitedCode)
                         return done(fail(reply.error()));
                     return settleLostReply(api, plan, reply.error(), false, done);
                 }
                 if (reply->status == 202)
                     return done({});
                 if (reply->status == 409)
                     return refuseTakenName(api, plan.submission.file, done);
                 const Error refusal = explainRefusal(api.name(), *reply, plan.submission.file);
                 const bool isFromServer = !ErrorReply::of(*reply).message.isEmpty();
                 // Mistakes in a job come back as 500, but so does a failure after it has been
                 // stored.
                 if (reply->status >= 500 || reply->status == 408 || reply->isSuccess())
                     return settleLostReply(api, plan, refusal,
                                            isFromServer && reply->status == 500, done);
                 done(fail(refusal));
             });
}

} // namespace jobsmith::openpai
