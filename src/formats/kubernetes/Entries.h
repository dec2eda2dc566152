#pragma once

#include "formats/kubernetes/Manifest.h"
#include "formats/kubernetes/Policies.h"
#include "yaml/Edit.h"

namespace jobsmith::kubernetes {

// The fields that are tables in the form: variables, ports, volumes, policies and plugins.

QStringList entryKeys(const Manifest &manifest, const FieldRef &field);
/// The path of the entry's whole item. For a key that is not there, where it would be added.
yaml::Path entryPath(const Manifest &manifest, const FieldRef &field);
QString entryText(const Manifest &manifest, const FieldRef &field);
/// Values for an entry or, for the field without a key, keys for a new one.
QList<Choice> entryChoices(const Manifest &manifest, const FieldRef &field);

using Edits = std::vector<yaml::Edit>;

[[nodiscard]] Result<Edits> entrySetting(const Manifest &manifest, const SetField &edit);
[[nodiscard]] Result<Edits> entryRenaming(const Manifest &manifest, const RenameEntry &edit);
Edits entryRemoval(const Manifest &manifest, const FieldRef &field);

/// Removes an item of a list, or the list with its last one.
yaml::Edit itemRemoval(const Manifest &manifest, const yaml::Path &item);

} // namespace jobsmith::kubernetes
