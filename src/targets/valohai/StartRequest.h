#pragma once

#include "formats/JobFile.h"

#include <QJsonObject>

namespace jobsmith::valohai {

// A request names a step in a commit that the server has, and may change some of that step.

/// The step of that name, as the server has it in a commit's `config`; empty if there is none.
QJsonObject stepIn(const QJsonArray &config, const QString &name);
QJsonArray configOf(const JobFile &file);

/// Whether a request can make up for all that differs between the two.
bool isWithinReach(const QJsonObject &step, const QJsonObject &committed);

/// What the official client sends for `job`, but for the project and the commit.
QJsonObject startRequest(const JobFile &file, const Job &job, const QJsonObject &committed);

/// The parameters that a request leaves without a value, though they are not optional.
QStringList unsetParameters(const QJsonObject &step);

/// `step` as a file, with the values that `execution` was started with as its defaults.
[[nodiscard]] Result<QByteArray> textOfExecution(QJsonObject step, const QJsonObject &execution);

} // namespace jobsmith::valohai
