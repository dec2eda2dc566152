#pragma once

#include "targets/Target.h"

namespace jobsmith {

// Values that are given for one run. They become part of the text that is submitted and stored.

/// Fails for a name that the job does not have, and for a value that does not suit it.
[[nodiscard]] Result<Submission> withParameter(Submission submission, const QString &name,
                                               const QString &value);

/// The parameter of that name or, if there is none, the field that `set` spells so.
[[nodiscard]] Result<FieldRef> findParameterOrField(const Submission &submission,
                                                    const QString &key);
[[nodiscard]] Result<Submission> withField(Submission submission, const SetField &edit);
/// Each source is an address, or the path of a file on this computer.
[[nodiscard]] Result<Submission> withInput(Submission submission, const QString &name,
                                           const QStringList &sources);

} // namespace jobsmith
