#pragma once

#include "core/Background.h"
#include "targets/Target.h"

namespace jobsmith::local {

/// Where a run on this computer keeps what its tasks write for the user.
QString outputFolderOf(const QString &runFolder);

/// All that is in that folder, by name. Any thread may call it.
QList<Output> outputsOf(const QString &runFolder, const IsCancelled &isCancelled);

/// A path at which Qt and other programs can open the output.
[[nodiscard]] Result<QString> pathOfOutput(const QString &runFolder, const Output &output);

} // namespace jobsmith::local
