#pragma once

#include "code/CodeFolder.h"
#include "core/Background.h"

namespace jobsmith {

/// A folder's code with a job file that may differ from the one on disk.
struct Package
{
    CodeFolder code;  ///< Without the job file.
    QString fileName; ///< Relative to the folder.
    QByteArray text;
};

/// Writes a .tar.gz, and yields its SHA-256 in hex. It has no times or owners, so the same files
/// give the same one. It belongs on another thread than the window's.
[[nodiscard]] Result<QByteArray> writeArchive(const Package &package, const QString &path,
                                              const IsCancelled &isCancelled);

} // namespace jobsmith
