#pragma once

// Fields as the command line spells them: `name`, `parameters.lr`, `roles.worker.gpu`.

#include "formats/JobFile.h"

namespace jobsmith {

[[nodiscard]] Result<FieldRef> parseFieldPath(const JobFile &file, qsizetype job,
                                              const QString &path);

/// The reverse. Empty for a field that the format or the job does not have.
QString fieldPathOf(const JobFile &file, const FieldRef &field);

/// An error that points at `field`, both by its path and by its place in the text.
Error errorAt(const JobFile &file, const FieldRef &field, QLatin1StringView code,
              const QString &message);

/// The paths that `format` has, with ROLE and KEY standing for the user's names.
QStringList fieldPathPatterns(const Format &format);

} // namespace jobsmith
