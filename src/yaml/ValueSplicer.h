#pragma once

#include "core/Splice.h"
#include "yaml/Writer.h"

namespace jobsmith::yaml {

/// Splices that put `value` in the place of `node`. The node's anchor, its style where the value
/// allows it, and the comment on its first line stay.
Splices replaceValue(std::string_view text, const Writer &writer, const Node &node,
                     const Value &value);

/// Changes a few words of a scalar that is wrapped over several lines, and leaves the wrapping.
std::optional<Splice> patchWrapped(std::string_view text, const Node &node, const Value &value);

} // namespace jobsmith::yaml
