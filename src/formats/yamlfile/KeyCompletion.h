#pragma once

#include "formats/yamlfile/YamlFormat.h"

namespace jobsmith {

/// Walks `description` beside the indentation of `text`, since text that is being typed seldom
/// parses.
CaretChoices completeKeys(const schema::Rule &description, std::string_view text, qsizetype caret,
                          const JobFile &known, qsizetype job);

} // namespace jobsmith
