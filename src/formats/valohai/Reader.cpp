#include "formats/valohai/Reader.h"

#include "core/Tr.h"
#include "formats/valohai/Checks.h"
#include "formats/valohai/Command.h"
#include "formats/valohai/Python.h"

#include <QUrl>

#include <cmath>

namespace jobsmith::valohai {
namespace {

using yaml::Node;

JobInput inputOf(const Step &step, const Node &item)
{
    JobInput input{item["name"].string(),
                   item["description"].string(),
                   {},
                   item["filename"].string(),
                   isTrue(item["optional"])};
    for (const Node *address : oneOrMany(item["default"]))
        input.addresses << address->string().trimmed();
    for (const Node *parameter : input.addresses.join(u' ').contains(u'{')
                                     ? namedItems(step.body()["parameters"])
                                     : QList<const Node *>())
        input.addresses.replaceInStrings(u"{parameter:%1}"_s.arg((*parameter)["name"].string()),
                                         printed((*parameter)["default"]));
    // Public files use the bare scheme to mean "fill me in".
    input.addresses.removeIf(
        [](const QString &address) { return address.isEmpty() || address.endsWith("://"_L1); });
    return input;
}

std::optional<FieldRef> fieldOfKey(const Step &step, std::string_view key)
{
    if (key == "time-limit")
        return step.field(Field::TimeLimit);
    return key == "no-output-timeout" ? std::optional(step.field(Field::SilenceLimit))
                                      : std::nullopt;
}

std::optional<qint64> roundedUp(const Node &amount)
{
    const std::optional<double> number = amount.number();
    return number && std::isfinite(*number)
               ? std::optional(qint64(std::clamp(std::ceil(*number), 0.0, 0x1p53)))
               : std::nullopt;
}

Job jobOf(const Step &step)
{
    const Node &body = step.body();
    QStringList written;
    for (const Node *item : oneOrMany(body["command"]))
        written << item->string().trimmed();
    const Role role{.name = step.name(),
                    .instances = 1,
                    .image = body["image"].string(),
                    .cpu = amountOf(step, "cpu").number(),
                    .gpu =
                        roundedUp(body["resources"]["devices"][acceleratorOf(step).toStdString()]),
                    .memoryMB = roundedUp(amountOf(step, "memory")),
                    .cpuLimit = body["resources"]["cpu"]["max"].number(),
                    .memoryLimitMB = roundedUp(body["resources"]["memory"]["max"]),
                    .accelerator = acceleratorOf(step),
                    .script = scriptOf(commandOf(step).value_or(written)),
                    .completion = {1, 1}};

    Job job{.name = step.name(),
            .takesQueue = false,
            .indexInFile = step.index,
            .machineType = body["environment"].string(),
            .roles = {role},
            .code = CodeSource::FileFolder};
    for (const Node *input : namedItems(body["inputs"]))
        job.inputs.append(inputOf(step, *input));
    for (const std::string_view key :
         {"time-limit", "no-output-timeout", "stop-condition", "mounts", "cache-volumes",
          "environment-variable-groups", "upload-store"}) {
        if (body[key].hasValue())
            job.clusterFeatures.append({toQString(key), fieldOfKey(step, key), body[key].range});
    }
    return job;
}

} // namespace

QList<Job> readJobs(const yaml::Tree &tree, Report &report)
{
    checkFile(tree, report);
    QList<Job> jobs;
    for (const Step &step : Step::allOf(tree))
        jobs.append(jobOf(step));
    return jobs;
}

const Node &amountOf(const Step &step, std::string_view resource)
{
    const Node &range = step.body()["resources"][resource];
    return range[range["max"].exists() ? "max" : "min"];
}

QString acceleratorOf(const Step &step)
{
    return acceleratorIn(keysOf(step.body()["resources"]["devices"]));
}

QList<Secret> findSecrets(const yaml::Tree &tree)
{
    QList<Secret> secrets;
    for (const Node *item : tree.root().items) {
        for (const Node *input : (*item)["step"]["inputs"].items) {
            for (const Node *address : oneOrMany((*input)["default"])) {
                if (address->text == secretMask
                    || (contains(address->text, "@")
                        && !QUrl(address->string()).password().isEmpty()))
                    secrets.append({"inputs."_L1 + (*input)["name"].string(),
                                    toBytes(address->text), address->range});
            }
        }
    }
    return secrets;
}

QList<Placeholder> placeholdersOf(const Step &step)
{
    QString command;
    for (const Node *item : oneOrMany(step.body()["command"]))
        command += item->string();
    QList<Placeholder> all;
    for (const Node *parameter : namedItems(step.body()["parameters"])) {
        const QString name = (*parameter)["name"].string();
        const bool isUsed = command.contains(u':' + name + u'}')
                            || command.contains("{parameters}"_L1)
                            || command.contains("{params}"_L1);
        all.append({u"{parameter-value:%1}"_s.arg(name), step.field(Field::Parameter, name),
                    printed((*parameter)["default"]),
                    isUsed ? QStringList{Tr::tr("the command")} : QStringList()});
    }
    return all;
}

} // namespace jobsmith::valohai
