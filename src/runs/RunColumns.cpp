#include "runs/RunColumns.h"

#include "core/Time.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSqlQuery>
#include <QSqlRecord>

namespace jobsmith {
namespace {

QVariant jsonColumn(const QJsonDocument &document)
{
    return QString::fromUtf8(document.toJson(QJsonDocument::Compact));
}

void readPod(const QJsonValue &pod, TaskStatus &task)
{
    task.pod = pod["name"_L1].toString();
    task.otherContainers = pod["others"_L1].toVariant().toStringList();
    task.failedContainer = pod["failed"_L1].toString();
    if (pod["cpus"_L1].isDouble()) {
        task.cpusUsed = pod["cpus"_L1].toDouble();
        task.memoryUsedMB = pod["memoryMB"_L1].toInteger();
    }
}

QJsonValue podOf(const TaskStatus &task)
{
    if (task.pod.isEmpty())
        return {};
    return QJsonObject{{u"name"_s, task.pod},
                       {u"others"_s, QJsonArray::fromStringList(task.otherContainers)},
                       {u"failed"_s, task.failedContainer},
                       {u"cpus"_s, task.cpusUsed ? QJsonValue(*task.cpusUsed) : QJsonValue()},
                       {u"memoryMB"_s, task.memoryUsedMB.value_or(0)}};
}

QList<TaskStatus> toTasks(const QVariant &column)
{
    QList<TaskStatus> tasks;
    for (const QJsonValue task : QJsonDocument::fromJson(column.toByteArray()).array()) {
        const QJsonValue exitCode = task["exitCode"_L1];
        tasks.append({task["role"_L1].toString(),
                      task["index"_L1].toInteger(),
                      stateFromName(task["state"_L1].toString()),
                      exitCode.isDouble() ? std::optional(exitCode.toInt()) : std::nullopt,
                      task["retries"_L1].toInt(),
                      task["node"_L1].toString(),
                      task["address"_L1].toString(),
                      {},
                      task["incarnation"_L1].toString(),
                      toTime(task["ended"_L1].toVariant())});
        if (task["pod"_L1].isObject())
            readPod(task["pod"_L1], tasks.last());
        const QJsonObject ports = task["ports"_L1].toObject();
        for (const QString &label : ports.keys())
            tasks.last().ports.insert(label, ports[label].toString());
    }
    return tasks;
}

} // namespace

QDateTime toTime(const QVariant &column)
{
    return column.isNull() ? QDateTime() : utcTime(column.toLongLong());
}

QVariant toColumn(const QDateTime &time)
{
    return time.isValid() ? QVariant(time.toMSecsSinceEpoch()) : QVariant();
}

QVariant toColumn(const QList<TaskStatus> &tasks)
{
    QJsonArray array;
    for (const TaskStatus &task : tasks) {
        QJsonObject ports;
        for (const auto &[label, numbers] : task.ports.asKeyValueRange())
            ports.insert(label, numbers);
        array.append(
            QJsonObject{{u"role"_s, task.role},
                        {u"index"_s, task.index},
                        {u"state"_s, stateName(task.state)},
                        {u"exitCode"_s, task.exitCode ? QJsonValue(*task.exitCode) : QJsonValue()},
                        {u"retries"_s, task.retries},
                        {u"node"_s, task.node},
                        {u"address"_s, task.address},
                        {u"ports"_s, ports},
                        {u"incarnation"_s, task.incarnation},
                        {u"pod"_s, podOf(task)},
                        {u"ended"_s, QJsonValue::fromVariant(toColumn(task.ended))}});
    }
    return toJsonList(array);
}

QVariant toJsonList(const QJsonArray &values)
{
    return jsonColumn(QJsonDocument(values));
}

QVariant clusterFactsOf(const Run &run)
{
    if (run.site() == Site::ThisComputer)
        return {};
    return jsonColumn(QJsonDocument({{u"user"_s, run.user},
                                     {u"foreign"_s, run.isForeign},
                                     {u"queue"_s, run.queue},
                                     {u"tags"_s, QJsonArray::fromStringList(run.tags)},
                                     {u"remedy"_s, run.remedy},
                                     {u"summary"_s, run.isSummary},
                                     {u"jobId"_s, run.jobId}}));
}

ColumnIndexes columnIndexesOf(const QSqlQuery &row)
{
    const QSqlRecord record = row.record();
    ColumnIndexes indexes;
    indexes.reserve(record.count());
    for (int index = 0; index < record.count(); ++index)
        indexes.insert(record.fieldName(index), index);
    return indexes;
}

Run toRun(const QSqlQuery &row, const ColumnIndexes &columns)
{
    const auto value = [&](const QString &name) {
        // On a full disk, a history is read without being upgraded, and lacks some columns.
        const auto column = columns.find(name);
        return column == columns.end() ? QVariant() : row.value(*column);
    };
    const QVariant exitCode = value(u"exit_code"_s);
    const QJsonDocument facts = QJsonDocument::fromJson(value(u"cluster_facts"_s).toByteArray());
    return {.id = value(u"id"_s).toString(),
            .name = value(u"name"_s).toString(),
            .target = value(u"target"_s).toString(),
            .state = stateFromName(value(u"state"_s).toString()),
            .exitCode = exitCode.isNull() ? std::nullopt : std::optional(exitCode.toInt()),
            .message = value(u"message"_s).toString(),
            .retries = value(u"retries"_s).toInt(),
            .submitted = toTime(value(u"submitted_ms"_s)),
            .started = toTime(value(u"started_ms"_s)),
            .finished = toTime(value(u"finished_ms"_s)),
            .isolation = value(u"isolation"_s).toString(),
            .workFolder = value(u"work_folder"_s).toString(),
            .tasks = toTasks(value(u"tasks"_s)),
            .remoteId = value(u"remote_id"_s).toString(),
            .server = value(u"server"_s).toString(),
            .user = facts["user"_L1].toString(),
            .isForeign = facts["foreign"_L1].toBool(),
            .queue = facts["queue"_L1].toString(),
            .tags = facts["tags"_L1].toVariant().toStringList(),
            .remedy = facts["remedy"_L1].toString(),
            .isSummary = facts["summary"_L1].toBool(),
            .jobId = facts["jobId"_L1].toString(),
            .sweep = value(u"sweep_id"_s).toString(),
            .note = value(u"note"_s).toString(),
            .isStarred = value(u"is_starred"_s).toBool()};
}

QVariant originOf(const RunSource &source)
{
    return jsonColumn(QJsonDocument(source.origin.toJson()));
}

RunSource toSource(const QSqlQuery &row)
{
    return {
        row.value(u"format"_s).toString(), row.value(u"text"_s).toByteArray(),
        Origin::fromJson(QJsonDocument::fromJson(row.value(u"origin"_s).toByteArray()).object())};
}

} // namespace jobsmith
