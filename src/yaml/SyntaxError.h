#pragma once

#include "core/Result.h"

namespace jobsmith::yaml {

/// libyaml's account of where it gave up, with offsets in bytes.
struct SyntaxError
{
    std::string_view problem;
    std::string_view context;
    qsizetype problemOffset = 0;
    qsizetype contextOffset = 0;
};

/// Says what is wrong in the user's terms, and points at where to mend it. Never quotes the text,
/// which may hold secrets.
Error explain(std::string_view text, const SyntaxError &error);

} // namespace jobsmith::yaml
