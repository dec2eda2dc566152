#pragma once

#include "core/Background.h"
#include "core/Result.h"

namespace jobsmith {

/// Replaces a log by its compressed form, which reads the same. A small log stays as it is, and so
/// does one that is in use or for whose other form the disk has no room.
void compressLog(const QString &path, const IsCancelled &isCancelled = neverCancelled);

/// The reverse, for a log that is to grow again. The caller holds its lock.
[[nodiscard]] Result<> uncompressLog(const QString &path);

/// The file to lock while a log is changed, by any but its supervisor.
QString lockPathOfLog(const QString &path);

} // namespace jobsmith
