#pragma once

#include "core/Result.h"

namespace jobsmith {

enum class Readers { AsBefore, OwnerOnly };

/// Replaces the file in one step, or leaves it as it was. The owner is kept, and a symbolic link
/// is written through.
[[nodiscard]] Result<> writeAtomically(const QString &path, const QByteArray &bytes,
                                       Readers readers = Readers::AsBefore);

} // namespace jobsmith
