#pragma once

#include "core/Result.h"

#include <QStringList>

class QObject;

namespace jobsmith {

/// The files of a folder that count as its code: all but those that .gitignore or .vhignore name,
/// and but those at the top whose names start with a dot.
struct CodeFolder
{
    QString path = {};
    QStringList files = {}; ///< Relative, and sorted.
    qint64 bytes = 0;

    /// It asks git, also in a folder that is no repository. It fails past 10,000 files or 1000 MiB.
    /// An empty path has no files. Nothing in `privateFolders` is listed.
    static void read(const QString &path, const QStringList &privateFolders, QObject *context,
                     const Callback<CodeFolder> &done);

    /// As in "12 files, 3.4 MB".
    QString describe() const;
};

/// The top of the git work tree that holds `folder`; empty if there is none.
QString repositoryOf(const QString &folder);

/// The files of `repository` that differ from its last commit or are new, but for ignored ones.
void findUncommitted(const QString &repository, QObject *context,
                     const Callback<QStringList> &done);

/// Runs git in a folder without anything that the folder's own settings would have it run. It
/// yields nothing if git fails.
void askGit(const QString &folder, const QStringList &arguments, QObject *context,
            const std::function<void(const std::optional<QByteArray> &)> &done);

} // namespace jobsmith
