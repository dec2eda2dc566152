#pragma once

// A list of shell commands, shown and edited as one text.

#include "yaml/Edit.h"
#include "yaml/Tree.h"

namespace jobsmith {

QString commandsText(const yaml::Tree &tree, const yaml::Node &list);

/// The edits that make the list at `path` read `text`.
///
/// Items whose lines are still there stay untouched. Servers trim each item, so lines that need
/// their indentation (and heredocs and continued lines) are kept together in one item.
std::vector<yaml::Edit> commandEdits(const yaml::Tree &tree, const yaml::Path &path,
                                     const QString &text);

} // namespace jobsmith
