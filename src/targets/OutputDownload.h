#pragma once

#include "targets/Target.h"

namespace jobsmith {

/// Copies outputs into `folder`, and overwrites nothing. One that is there already with the same
/// content counts as copied, so repeating goes on where a download was interrupted. If one cannot
/// be placed, the others still are.
void downloadOutputs(Target &target, const Run &run, const QList<Output> &outputs,
                     const QString &folder, QObject *context, const Callback<> &done);

} // namespace jobsmith
