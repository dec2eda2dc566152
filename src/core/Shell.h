#pragma once

#include <QString>

namespace jobsmith {

/// `text` as one word of a POSIX shell; quoted only if it has to be.
QString shellWord(const QString &text);

} // namespace jobsmith
