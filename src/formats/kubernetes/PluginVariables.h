#pragma once

#include "formats/Runtime.h"
#include "formats/kubernetes/Manifest.h"

namespace jobsmith::kubernetes {

/// The variables that the cluster adds to those of a container, the most useful first.
QList<Variable> addedVariables(const Manifest &manifest, const TaskContext &context);
/// The host files of the svc plugin, by their paths.
QMap<QString, QString> hostFiles(const Manifest &manifest, const TaskContext &context);

} // namespace jobsmith::kubernetes
