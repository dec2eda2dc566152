#pragma once

#include "core/Text.h"

#include <QList>

namespace jobsmith {

/// Finds what looks like an access key, a token or a password: by the prefix that its issuer
/// gives it, by its place in an address, or by the name that stands before it.
/// `name` is what the whole text is called, if anything.
QList<TextRange> findKeyLikeText(std::string_view text, std::string_view name = {});

} // namespace jobsmith
