#pragma once

#include "core/Result.h"

namespace jobsmith {

/// Where Jobsmith keeps things. The folders are made when something is first stored.
struct Folders
{
    QString settings;
    QString data;

    /// `JOBSMITH_HOME` for both if it is set, and otherwise the XDG folders.
    static Folders fromEnvironment();

    QString drafts() const { return data + "/drafts"_L1; }
};

/// Makes `path` and its missing parents, for the user's eyes only. Repeating is safe.
[[nodiscard]] Result<> makePrivateFolder(const QString &path);

} // namespace jobsmith
