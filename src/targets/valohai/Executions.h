#pragma once

#include "job/MachineType.h"
#include "runs/Run.h"

#include <QJsonObject>

namespace jobsmith::valohai {

// What Valohai's replies mean. Any field may be missing or null.

/// The run of an execution, without its target.
Run runOf(const QJsonObject &execution);
/// Valohai's words for a state, for a filter.
QStringList statusesOf(RunState state);
MachineType machineTypeOf(const QJsonObject &environment);

} // namespace jobsmith::valohai
