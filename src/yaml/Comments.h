#pragma once

#include "core/Splice.h"
#include "yaml/Tree.h"

namespace jobsmith::yaml {

/// The comments, each from its # to the end of its line, in the order of the text.
QList<TextRange> commentsOf(const Tree &tree);

/// The text after `splices`, with each comment that they would delete kept on a line of its own.
/// A comment line can change what the text around it means, so there are several versions to try,
/// the best first.
QByteArrayList splicedKeepingComments(const Tree &tree, const Splices &splices);

} // namespace jobsmith::yaml
