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
            {"diagnostics", arrayOf(findings.diagnostics, fromDiagnostic)}};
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
    return {{"role", task.role.toStdString()},
            {"index", task.index},
            {"state", orNull(stateName(task.state))},
            {"exitCode", orNull(task.exitCode)},
            {"retries", task.retries}};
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
            {"finished", orNull(run.finished)},
            {"isolation", orNull(run.isolation)},
            {"workFolder", orNull(run.workFolder)},
            {"tasks", arrayOf(run.tasks, fromTask)}};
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

QByteArray toJson(const Format &format, const QList<Job> &jobs)
{
    return printed({{"format", format.id().toStdString()}, {"jobs", arrayOf(jobs, fromJob)}});
}

QByteArray toJson(const Run &run)
{
    return printed(fromRun(run));
}

QByteArray toJson(const QList<Run> &runs)
{
    return printed(arrayOf(runs, fromRun));
}

} // namespace jobsmith::cli
