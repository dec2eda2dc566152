#include "targets/valohai/Executions.h"

#include "core/Text.h"
#include "core/Tr.h"

namespace jobsmith::valohai {
namespace {

const QMap<QString, RunState> &statesByStatus()
{
    using enum RunState;
    static const QMap<QString, RunState> states{
        {u"created"_s, Waiting},   {u"queued"_s, Waiting},         {u"started"_s, Running},
        {u"stopping"_s, Stopping}, {u"stopping_hard"_s, Stopping}, {u"complete"_s, Succeeded},
        {u"error"_s, Failed},      {u"crashed"_s, Failed},         {u"stopped"_s, Stopped}};
    return states;
}

} // namespace

Run runOf(const QJsonObject &execution)
{
    const QString status = execution["status"_L1].toString();
    const QString step = execution["step"_L1].toString();
    const QString title = execution["title"_L1].toString();
    Run run{.name = u"%1 #%2"_s.arg(title.isEmpty() ? step : title,
                                    QString::number(execution["counter"_L1].toInteger())),
            .state = statesByStatus().value(status, RunState::Unknown),
            .message = execution["status_detail"_L1].toString(),
            .submitted = QDateTime::fromString(execution["ctime"_L1].toString(), Qt::ISODateWithMs),
            .remoteId = execution["id"_L1].toString(),
            .user = execution["creator"_L1]["username"_L1].toString(),
            .queue = execution["environment"_L1]["slug"_L1].toString(),
            .tags = execution["tags"_L1].toVariant().toStringList(),
            .isSummary = !execution.contains("parameters"_L1)};
    run.tasks = {{.role = step,
                  .state = run.state,
                  .node = execution["environment"_L1]["name"_L1].toString()}};
    if (run.message.isEmpty() && run.state == RunState::Unknown)
        run.message = Tr::tr("Valohai calls its status %1.").arg(status);
    else if (run.message.isEmpty() && run.state == RunState::Waiting)
        run.message = status == "created"_L1
                          ? Tr::tr("It is not queued yet, and may be waiting for your quota.")
                          : Tr::tr("It waits for a machine.");
    if (run.state >= RunState::Succeeded && run.state != RunState::Unknown) {
        run.finished =
            QDateTime::fromString(execution["end_time"_L1].toString(), Qt::ISODateWithMs);
        if (!run.finished.isValid())
            run.finished = run.submitted.isValid()
                               ? run.submitted.addSecs(qint64(
                                     std::clamp(execution["duration"_L1].toDouble(), 0.0, 1e9)))
                               : QDateTime::currentDateTimeUtc();
    }
    if (const QJsonValue seconds = execution["duration"_L1]; seconds.isDouble() && run.isFinished())
        run.started = run.finished.addSecs(-qint64(std::clamp(seconds.toDouble(), 0.0, 1e9)));
    return run;
}

QStringList statusesOf(RunState state)
{
    QStringList statuses = statesByStatus().keys(state);
    // The server is not known to take these as filters.
    statuses.removeAll(u"crashed"_s);
    statuses.removeAll(u"stopping_hard"_s);
    return statuses;
}

MachineType machineTypeOf(const QJsonObject &environment)
{
    bool hasPrice = false;
    const double price =
        environment["per_hour_price_usd"_L1].toVariant().toString().toDouble(&hasPrice);
    const QString gpus = environment["gpu_spec"_L1].toString();
    return {environment["slug"_L1].toString(),
            environment["id"_L1].toString(),
            environment["name"_L1].toString(),
            environment["description"_L1].toString(),
            gpus.isEmpty() && environment["has_gpu"_L1].toBool() ? Tr::tr("GPU") : gpus,
            hasPrice ? std::optional(price) : std::nullopt,
            environment["enabled"_L1].toBool(true)};
}

} // namespace jobsmith::valohai
