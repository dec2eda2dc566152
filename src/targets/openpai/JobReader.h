#pragma once

// Reads what the REST server says of jobs. Runs come without id, target or a word on whose they
// are.

#include "targets/Cluster.h"

namespace jobsmith::openpai {

/// Nothing if `row` names no job; likewise below.
std::optional<Run> runFromListRow(const QJsonValue &row);
std::optional<Run> runFromDetail(const QJsonObject &detail);
/// A job that has just been accepted, with the tasks that it is going to have.
Run runFromJob(const Job &job, const QString &user);

/// The latest attempt of each task, from the detail of one attempt of the job.
QList<RunHistory::Attempt> attemptsFromDetail(const QJsonObject &detail);
/// All attempts of one task but its latest.
QList<RunHistory::Attempt> earlierAttemptsFromTask(const QJsonObject &task);
QList<RunHistory::Event> eventsFromPage(const QJsonObject &page);

/// YAML from the JSON that the server gives back, with a masked entry for each secret in use.
[[nodiscard]] Result<QByteArray> textFromConfig(const QByteArray &config);

} // namespace jobsmith::openpai
