#pragma once

// Which storages a job mounts. No list mounts none, and an empty list mounts the defaults.

#include "formats/openpai/Outline.h"

namespace jobsmith::openpai {

/// One of the values of `storages`.
QString storageChoice(const Outline &outline);
QStringList storageNames(const Outline &outline);

[[nodiscard]] Result<yaml::Tree> chooseStorages(const Outline &outline, const QString &choice);
/// An empty `path` leaves the choice to the cluster.
[[nodiscard]] Result<yaml::Tree> mountStorage(const Outline &outline, const QString &name,
                                              const QString &path);
/// Without the last one, none is mounted.
[[nodiscard]] Result<yaml::Tree> unmountStorage(const Outline &outline, const QString &name);

} // namespace jobsmith::openpai
