#pragma once

// Fields as the command line spells them: `name`, `parameters.lr`, `roles.worker.gpu`.

#include "formats/JobFile.h"

namespace jobsmith {

[[nodiscard]] Result<FieldRef> parseFieldPath(const JobFile &file, qsizetype job,
                                              const QString &path);

/// The paths that `format` has, with ROLE and KEY standing for the user's names.
QStringList fieldPathPatterns(const Format &format);

} // namespace jobsmith
