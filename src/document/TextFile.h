#pragma once

#include "document/Encoding.h"

class QFile;

namespace jobsmith {

/// Reads a job file. No more than the size limit is ever read. Messages do not name the file.
[[nodiscard]] Result<DecodedText> readTextFile(const QString &path);
[[nodiscard]] Result<DecodedText> readTextFile(QFile &opened);

/// As writeAtomically(), but fails with `changed-on-disk` if a file is there that does not hold
/// `known`.
[[nodiscard]] Result<> replaceTextFile(const QString &path, const std::optional<DecodedText> &known,
                                       const DecodedText &content);

} // namespace jobsmith
