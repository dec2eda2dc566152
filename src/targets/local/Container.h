#pragma once

// Command lines for podman and Docker, which take the same ones.

#include "targets/local/Isolation.h"

namespace jobsmith::local {

/// Runs bash with `bashArguments` in the role's image, on the host's network as a cluster does.
CommandLine inContainer(const QString &engine, const TaskPlace &place,
                        const QStringList &bashArguments);

CommandLine containerRemoval(const QString &engine, const TaskPlace &place);

/// `image` with the registry that Kubernetes and Docker assume. Podman assumes none.
QString withRegistry(const QString &image);

} // namespace jobsmith::local
