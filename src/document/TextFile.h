#pragma once

#include "document/Encoding.h"

class QFile;

namespace jobsmith {

/// Reads a job file. No more than the size limit is ever read. Messages do not name the file.
[[nodiscard]] Result<DecodedText> readTextFile(const QString &path);
[[nodiscard]] Result<DecodedText> readTextFile(QFile &opened);

constexpr auto changedOnDiskCode = "changed-on-disk"_L1;

/// As writeAtomically(), but fails with `changedOnDiskCode` if a file is there that does not hold
/// `known`. Of several processes that call it at once, only one succeeds.
[[nodiscard]] Result<> replaceTextFile(const QString &path, const std::optional<DecodedText> &known,
                                       const DecodedText &content);

} // namespace jobsmith
