#pragma once

#include "formats/Format.h"

namespace jobsmith {

class JobFile;

/// The secrets of a file besides those that are `declared`: text that looks like a key, values in
/// blocks that are commented out, and words in the comments beside a declared secret.
/// Each is named after its line and column.
QList<Secret> findUndeclaredSecrets(const JobFile &file, const QList<Secret> &declared);

/// In a text that cannot be read, each # after a space counts.
QList<TextRange> commentsIn(const JobFile &file);

/// As in "line 3, column 7".
QString nameOfPlace(LineColumn place);

} // namespace jobsmith
