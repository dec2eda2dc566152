#pragma once

#include "core/Result.h"

#include <QStringList>

namespace jobsmith {

/// The files of a folder that count as its code: all but those that .gitignore or .vhignore name,
/// and but those at the top whose names start with a dot. Reading and copying belong on another
/// thread than the window's.
struct CodeFolder
{
    QString path = {};
    QStringList files = {}; ///< Relative, and sorted.
    qint64 bytes = 0;

    /// It fails past 10,000 files or 1000 MiB. An empty path has no files. Nothing in
    /// `privateFolders` is listed.
    [[nodiscard]] static Result<CodeFolder> read(const QString &path,
                                                 const QStringList &privateFolders);

    /// Files keep their modes, and links stay links.
    [[nodiscard]] Result<> copyTo(const QString &folder) const;
    /// As in "12 files, 3.4 MB".
    QString describe() const;
};

} // namespace jobsmith
