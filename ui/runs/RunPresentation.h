#pragma once

// How runs are put into words and pictures.

#include "runs/Run.h"

#include <QIcon>

namespace jobsmith {

QString stateLabel(RunState state);
QIcon stateIcon(RunState state);
/// From submission to the end, or to now.
QString durationLabel(const Run &run);

} // namespace jobsmith
