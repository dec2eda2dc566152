#pragma once

// Command lines for podman and Docker, which take the same ones.

#include "targets/local/Isolation.h"

namespace jobsmith::local {

/// Runs `shell`, which is a program and its arguments, in the role's image.
CommandLine inContainer(const QString &engine, const TaskPlace &place, const CommandLine &shell);

QStringList gpuArguments(const QString &engine, const QStringList &gpus);

CommandLine containerRemoval(const QString &engine, const TaskPlace &place);

/// `image` with the registry that Kubernetes and Docker assume. Podman assumes none.
QString withRegistry(const QString &image);

} // namespace jobsmith::local
