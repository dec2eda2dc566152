#pragma once

#include "formats/Runtime.h"
#include "formats/kubernetes/Manifest.h"
#include "yaml/Edit.h"

namespace jobsmith::kubernetes {

// A container's `command` and `args`, which people think of as one script.

/// A container's `command` followed by its `args`.
QStringList wordsOf(const yaml::Node &container);
/// Whether `words` only have a shell run their last one.
bool isShellCall(const QStringList &words);
/// The script of a shell call, or else the words as a shell would take them.
QString scriptOf(const QStringList &words);

/// As the kubelet does: `$(NAME)` becomes the variable's value if there is one, and `$$` a `$`.
QString expanded(const QString &text, const Environment &variables);
/// Text that comes out of that unchanged.
QString withDollarsDoubled(QString text);

/// The edits that make scriptOf() yield `script`, with paths from the container on.
[[nodiscard]] Result<std::vector<yaml::Edit>> commandEdits(const yaml::Node &container,
                                                           const QString &script);

} // namespace jobsmith::kubernetes
