#pragma once

#include "core/Result.h"
#include "yaml/Tree.h"

namespace jobsmith {

/// Says so if `text` is a manifest with Helm or Jinja tags that keep it from being the YAML that
/// was meant. `tree` is what came of reading it.
std::optional<Error> findTemplateTag(const QByteArray &text, const Result<yaml::Tree> &tree);

/// An error for a placeholder such as `"{{ name }}"` or `${NAME}` in a value that cannot have one.
std::optional<Error> findPlaceholder(const yaml::Node &value);

} // namespace jobsmith
