#pragma once

#include "formats/kubernetes/Entries.h"

namespace jobsmith::kubernetes {

// A mount and the volume behind it, as one line of the form: `claim:NAME`, `memory:2Gi`, `empty`.

QString volumeText(const Task &task, const yaml::Node &mount);
QList<Choice> volumeChoices();

[[nodiscard]] Result<Edits> volumeSetting(const Manifest &manifest, const Task &task,
                                          const QString &mountPath, const QString &text);
/// The volume stays if another mount uses it.
Edits volumeRemoval(const Manifest &manifest, const Task &task, const QString &mountPath);

} // namespace jobsmith::kubernetes
