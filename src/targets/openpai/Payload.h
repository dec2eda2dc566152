#pragma once

#include "formats/JobFile.h"

namespace jobsmith::openpai {

constexpr qsizetype maxPayloadBytes = 102'400;

/// The user's text, changed only where the server needs it.
struct Payload
{
    JobFile file;
    QStringList changes; ///< A sentence for each.

    /// `file` has no errors.
    [[nodiscard]] static Result<Payload> of(const JobFile &file);
};

} // namespace jobsmith::openpai
