#include "formats/kubernetes/writing/IndexedSpec.h"

#include "core/Tr.h"
#include "formats/kubernetes/writing/PodWriter.h"

#include <numeric>

namespace jobsmith::kubernetes {
namespace {

using yaml::Value;

constexpr qint64 retriesInsteadOfForever = 6;

void writeFailures(Blueprint &plan, Value &spec)
{
    const Job &job = plan.job();
    const auto bounded = [](qint64 retries) {
        return retries < 0 ? retriesInsteadOfForever : std::min<qint64>(retries, 10'000);
    };
    qint64 retries = 0;
    qint64 tolerated = job.taskCount();
    bool failsAtOnce = true;
    for (const Role &role : job.roles) {
        retries = std::max(retries, bounded(role.taskRetries));
        tolerated = std::min(tolerated, role.completion.failures.value_or(job.taskCount() + 1) - 1);
        failsAtOnce = failsAtOnce && role.completion.failures == 1;
    }
    if (job.taskCount() == 1) // Its one pod is the whole job.
        return spec.add("backoffLimit", Value::integer(std::max(retries, bounded(job.retries))));

    if (job.retries != 0)
        plan.notes.addLoss(
            plan.original.field(Field::Retries),
            Tr::tr(
                "The job is not retried as a whole: an Indexed Job can only replace single pods."));
    if (std::ranges::any_of(job.roles,
                            [&](const Role &role) { return role.taskRetries != retries; }))
        plan.notes << Tr::tr("Each pod of every role is retried up to %1 times.").arg(retries);
    if (tolerated == job.taskCount())
        plan.notes << Tr::tr("A failed pod does not end the job, but even one fails it in the end, "
                             "unless a role completes it first.");
    else if (!failsAtOnce)
        plan.notes << Tr::tr("The job goes on until more than %1 pods of any roles have failed. "
                             "Even one fails it in the end, unless a role completes it first.")
                          .arg(tolerated);
    if (tolerated == 0 && retries == 0)
        return spec.add("backoffLimit", Value::integer(0));
    spec["backoffLimitPerIndex"] = Value::integer(retries);
    spec["maxFailedIndexes"] = Value::integer(tolerated);
}

void writeSuccesses(const Blueprint &plan, Value &spec)
{
    const Job &job = plan.job();
    for (qsizetype index = 0; index < job.roles.size(); ++index) {
        const qint64 count = job.roles[index].taskCount();
        const std::optional<qint64> successes = job.roles[index].completion.successes;
        if (!successes || *successes > count || *successes == job.taskCount() || count == 0)
            continue;
        const qint64 first = plan.offsetOf(index);
        Value rule = Value::stringMap(
            {{"succeededIndexes",
              count == 1 ? QString::number(first) : u"%1-%2"_s.arg(first).arg(first + count - 1)}});
        if (*successes < count)
            rule["succeededCount"] = Value::integer(*successes);
        spec["successPolicy"]["rules"].append(rule);
    }
}

void writeService(Blueprint &plan)
{
    Value service = Value::stringMap({{"clusterIP", u"None"_s}});
    service["publishNotReadyAddresses"] = Value::plain("true");
    service["selector"]["job-name"] = Value::string(plan.name);
    plan.addCompanion(u"Service"_s, plan.name, Value::map({{"spec", service}}));
}

} // namespace

Result<Value> writeIndexedSpec(Blueprint &plan)
{
    const Job &job = plan.job();
    QList<qsizetype> roles(job.roles.size());
    std::iota(roles.begin(), roles.end(), 0);

    return writePod(plan, roles, false).map([&](const Value &pod) {
        Value spec = Value::stringMap({{"completionMode", u"Indexed"_s}});
        spec["completions"] = Value::integer(job.taskCount());
        spec["parallelism"] = Value::integer(job.taskCount());
        writeFailures(plan, spec);
        writeSuccesses(plan, spec);
        spec["template"] = pod;

        if (job.taskCount() > 1 && (job.isGang || job.gangSize > 1))
            plan.notes << Tr::tr("There is no gang start: each pod starts when it has room, and "
                                 "holds it while the others wait.");
        if (!job.queue.isEmpty() && job.queue != "default"_L1)
            plan.notes.addLoss(plan.original.field(Field::Queue),
                               Tr::tr("The queue %1 is left out. A namespace is the nearest thing.")
                                   .arg(job.queue));
        if (plan.source && plan.hasHostNames)
            plan.notes << Tr::tr("Hosts are called %1. Variables and host files follow; names that "
                                 "are written out do not.")
                              .arg(plan.hostName(0, u"INDEX"_s));
        if (plan.hasHostNames)
            writeService(plan);
        return spec;
    });
}

} // namespace jobsmith::kubernetes
