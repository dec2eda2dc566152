#include "cli/Json.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace jobsmith::cli {
namespace {

using Json = nlohmann::ordered_json;

Json orNull(const QString &text)
{
    return text.isEmpty() ? Json() : Json(text.toStdString());
}

Json orNull(const QDateTime &time)
{
    return orNull(time.toUTC().toString(Qt::ISODateWithMs));
}

template <std::integral T>
Json orNull(std::optional<T> number)
{
    return number ? Json(*number) : Json();
}

Json orNull(std::optional<double> number)
{
    if (!number)
        return {};
    const bool isWhole = std::trunc(*number) == *number && std::abs(*number) < 0x1p53;
    return isWhole ? Json(qint64(*number)) : Json(*number);
}

template <typename T>
Json arrayOf(const QList<T> &items, Json (*convert)(const T &))
{
    Json array = Json::array();
    for (const T &item : items)
        array.push_back(convert(item));
    return array;
}

Json fromText(const QString &text)
{
    return text.toStdString();
}

Json fromResources(const Resources &resources)
{
    return {{"gpu", orNull(std::optional(resources.gpu))},
            {"cpu", orNull(std::optional(resources.cpu))},
            {"memoryMB", orNull(std::optional(resources.memoryMB))}};
}

Json fromSku(const Sku &sku)
{
    Json json{{"name", fromText(sku.name)}};
    json.update(fromResources(sku.size));
    return json;
}

Json fromFit(const Fit &fit)
{
    return {{"verdict", fromText(verdictName(fit.verdict))},
            {"message", orNull(fit.reason)},
            {"fix", fit.fix ? fromText(fit.fix->caption) : Json()},
            {"demand", fromResources(fit.demand)}};
}

Json fromProfile(const TargetProfile &profile)
{
    return {{"name", fromText(profile.name)},
            {"kind", fromText(profile.kind)},
            {"url", orNull(profile.address.toString())}};
}

Json fromDiagnostic(const Diagnostic &diagnostic)
{
    return {{"line", diagnostic.place.line},
            {"column", diagnostic.place.column},
            {"severity", diagnostic.isError() ? "error" : "warning"},
            {"code", orNull(QString(diagnostic.code))},
            {"message", orNull(diagnostic.message)}};
}

Json fromFindings(const Findings &findings)
{
    return {{"file", findings.file.toStdString()},
            {"format", orNull(findings.format)},
            {"valid", findings.isValid()},
            {"diagnostics", arrayOf(findings.diagnostics, fromDiagnostic)},
            {"fit", findings.fit ? fromFit(*findings.fit) : Json()}};
}

Json fromRole(const Role &role)
{
    return {{"name", role.name.toStdString()},
            {"instances", orNull(role.instances)},
            {"image", orNull(role.image)},
            {"cpu", orNull(role.cpu)},
            {"gpu", orNull(role.gpu)},
            {"memoryMB", orNull(role.memoryMB)},
            {"script", role.script.toStdString()}};
}

Json fromJob(const Job &job)
{
    return {{"name", job.name.toStdString()}, {"roles", arrayOf(job.roles, fromRole)}};
}

Json fromTask(const TaskStatus &task)
{
    Json ports = Json::object();
    for (const auto &[label, numbers] : task.ports.asKeyValueRange()) {
        for (const QString &number : numbers.split(u','))
            ports[label.toStdString()].push_back(number.toInt());
    }
    return {{"role", task.role.toStdString()},
            {"index", task.index},
            {"state", orNull(stateName(task.state))},
            {"exitCode", orNull(task.exitCode)},
            {"retries", task.retries},
            {"node", orNull(task.node)},
            {"address", orNull(task.address)},
            {"ports", ports},
            {"pod", orNull(task.pod)},
            {"cpusUsed", task.cpusUsed ? Json(*task.cpusUsed) : Json()},
            {"memoryUsedMB", task.memoryUsedMB ? Json(*task.memoryUsedMB) : Json()}};
}

Json fromAttempt(const RunHistory::Attempt &attempt)
{
    return {{"jobAttempt", attempt.jobAttempt},
            {"task", fromTask(attempt.task)},
            {"reason", orNull(attempt.reason)}};
}

Json fromEvent(const RunHistory::Event &event)
{
    return {{"time", orNull(event.time)},       {"type", event.isWarning ? "warning" : "normal"},
            {"task", orNull(event.task)},       {"reason", orNull(event.reason)},
            {"message", orNull(event.message)}, {"count", event.count}};
}

Json fromRun(const Run &run)
{
    return {{"id", run.id.toStdString()},
            {"name", run.name.toStdString()},
            {"target", run.target.toStdString()},
            {"state", orNull(stateName(run.state))},
            {"exitCode", orNull(run.exitCode)},
            {"message", orNull(run.message)},
            {"retries", run.retries},
            {"submitted", orNull(run.submitted)},
            {"started", orNull(run.started)},
            {"finished", orNull(run.finished)},
            {"isolation", orNull(run.isolation)},
            {"workFolder", orNull(run.workFolder)},
            {"jobId", orNull(run.jobId)},
            {"user", orNull(run.user)},
            {"queue", orNull(run.queue)},
            {"tags", arrayOf(run.tags, fromText)},
            {"remedy", orNull(run.remedy)},
            {"sweep", orNull(run.sweep)},
            {"note", orNull(run.note)},
            {"starred", run.isStarred},
            {"tasks", arrayOf(run.tasks, fromTask)}};
}

Json fromSweep(const SweepProgress &progress)
{
    const Sweep &sweep = progress.sweep;
    Json runs = Json::array();
    for (const SweepProgress::Member &member : progress.members) {
        Json values = Json::object();
        const QStringList own = sweep.valuesAt(member.trial.position);
        for (qsizetype axis = 0; axis < own.size(); ++axis)
            values[sweep.axes[axis].key.toStdString()] = fromText(own[axis]);
        runs.push_back({{"id", member.run ? fromText(member.run->id) : Json()},
                        {"state", fromText(member.stateName())},
                        {"values", values},
                        {"problem", orNull(member.trial.problem)}});
    }
    return {{"id", fromText(sweep.id)},
            {"name", fromText(sweep.name)},
            {"target", fromText(sweep.target)},
            {"state", fromText(stateName(progress.asRun().state))},
            {"submitted", orNull(sweep.created)},
            {"runs", runs}};
}

QByteArray printed(const Json &json)
{
    return toBytes(json.dump(2, ' ', false, Json::error_handler_t::replace)) + '\n';
}

} // namespace

bool Findings::isValid() const
{
    return std::ranges::none_of(diagnostics, &Diagnostic::isError);
}

QByteArray toJson(const QList<Findings> &files)
{
    return printed(arrayOf(files, fromFindings));
}

QByteArray toJson(const QString &format, const QList<Job> &jobs)
{
    return printed({{"format", format.toStdString()}, {"jobs", arrayOf(jobs, fromJob)}});
}

QByteArray toJson(const Run &run, const CodeRecord &code, const QList<RunEvent> &warnings,
                  const std::optional<RunHistory> &history)
{
    Json json = fromRun(run);
    json["warnings"] = Json::array();
    for (const RunEvent &warning : warnings)
        json["warnings"].push_back({{"event", fromText(warning.kind)},
                                    {"cause", fromText(warning.cause)},
                                    {"remedy", fromText(warning.remedy)},
                                    {"time", orNull(warning.time)}});
    json["code"] = code.digest.isEmpty() ? Json()
                                         : Json{{"digest", fromText(code.digest)},
                                                {"folder", fromText(code.folder)},
                                                {"commit", orNull(code.commit)},
                                                {"dirty", code.isDirty}};
    if (history) {
        json["attempts"] = arrayOf(history->attempts, fromAttempt);
        json["events"] = arrayOf(history->events, fromEvent);
    }
    return printed(json);
}

QByteArray toJson(const QList<TargetProfile> &targets)
{
    return printed(arrayOf(targets, fromProfile));
}

QByteArray toJson(const Skus &skus)
{
    return printed(arrayOf(skus, fromSku));
}

QByteArray toJson(const QList<Run> &runs, const QStringList &columns,
                  const QHash<QString, JobValues> &values)
{
    Json array = arrayOf(runs, fromRun);
    for (qsizetype index = 0; index < runs.size(); ++index) {
        for (const QString &column : columns)
            array[index]["values"][column.toStdString()] = orNull(values[runs[index].id][column]);
    }
    return printed(array);
}

QByteArray toJson(const QList<Prospect> &prospects)
{
    Json array = Json::array();
    for (const Prospect &prospect : prospects) {
        const std::optional<qint64> wait = prospect.waitSeconds();
        array.push_back(
            {{"target", fromText(prospect.target)},
             {"verdict", fromText(verdictName(prospect.problem.isEmpty() ? prospect.fit.verdict
                                                                         : Verdict::Unknown))},
             {"message",
              orNull(prospect.problem.isEmpty() ? prospect.fit.reason : prospect.problem)},
             {"available", prospect.problem.isEmpty()},
             {"expectedStart",
              wait ? orNull(QDateTime::currentDateTimeUtc().addSecs(*wait)) : Json()},
             {"usdPerHour", orNull(prospect.dollarsAnHour)},
             {"losses", arrayOf(prospect.losses, fromText)}});
    }
    return printed(array);
}

QByteArray toJson(const WatcherControl &watcher)
{
    Json paused = Json::object();
    for (const auto &[target, reason] : watcher.pausedTargets().asKeyValueRange())
        paused[target.toStdString()] = fromText(reason);
    return printed({{"enabled", watcher.isEnabled()},
                    {"running", watcher.isRunning()},
                    {"pid", orNull(watcher.processId())},
                    {"paused", paused}});
}

QByteArray toJson(const QList<Output> &outputs)
{
    Json array = Json::array();
    for (const Output &output : outputs)
        array.push_back({{"name", fromText(output.name())}, {"bytes", output.bytes}});
    return printed(array);
}

QByteArray toJson(const QList<MachineType> &types, double hours, qint64 runs)
{
    Json array = Json::array();
    for (const MachineType &type : types)
        array.push_back({{"name", fromText(type.name)},
                         {"title", orNull(type.title)},
                         {"gpus", orNull(type.gpus)},
                         {"enabled", type.isEnabled},
                         {"usdPerHour", orNull(type.dollarsAnHour)},
                         {"usdEstimate", orNull(type.cost(hours, runs))}});
    return printed(array);
}

QByteArray toJson(const Diagnosis &diagnosis, const std::optional<TaskStatus> &task)
{
    return printed({{"rule", orNull(diagnosis.rule)},
                    {"title", orNull(diagnosis.title)},
                    {"remedy", orNull(diagnosis.remedy)},
                    {"quote", orNull(diagnosis.quote)},
                    {"rank", orNull(diagnosis.rank)},
                    {"file", orNull(diagnosis.file)},
                    {"line", diagnosis.file.isEmpty() ? Json() : Json(diagnosis.fileLine)},
                    {"task", task ? fromTask(*task) : Json()},
                    {"lastLines", arrayOf(diagnosis.lastLines, fromText)}});
}

QByteArray toJson(const QList<SweepProgress> &sweeps)
{
    return printed(arrayOf(sweeps, fromSweep));
}

QByteArray toJson(const SweepProgress &sweep, const QString &metric, const QList<Score> &ranking)
{
    Json json = fromSweep(sweep);
    json["metric"] = orNull(metric);
    json["best"] =
        !ranking.isEmpty() && ranking.first().counts() ? fromText(ranking.first().run.id) : Json();
    for (qsizetype index = 0; index < sweep.members.size(); ++index)
        json["runs"][index]["value"] =
            orNull(valueOf(ranking, sweep.members[index].run.value_or(Run()).id));
    return printed(json);
}

QByteArray toJson(const Usage &usage)
{
    const auto fromAmount = [](const Usage::Amount &amount) {
        return Json{{"asked", amount.asked > 0 ? orNull(std::optional(amount.asked)) : Json()},
                    {"used", orNull(amount.used)},
                    {"enough", orNull(amount.enough)}};
    };
    return printed({{"minutes", fromAmount(usage.minutes)},
                    {"cpus", fromAmount(usage.cpus)},
                    {"memoryMB", fromAmount(usage.memoryMB)}});
}

QByteArray toJson(const DiskUse &use, qint64 logCap)
{
    return printed({{"logBytes", use.logBytes},
                    {"logCapBytes", logCap},
                    {"inputBytes", use.inputBytes},
                    {"outputBytes", use.outputBytes},
                    {"workBytes", use.workBytes},
                    {"otherBytes", use.otherBytes},
                    {"totalBytes", use.totalBytes()},
                    {"freedBytes", use.freedBytes}});
}

} // namespace jobsmith::cli
