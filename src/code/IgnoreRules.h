#pragma once

#include <QList>

#include <memory>

struct git_repository;

namespace jobsmith {

/// Ignore files in the syntax of .gitignore, of which the last that names a path decides.
///
/// libgit2 only matches the patterns. Its own layering drops a `!` pattern that undoes a pattern of
/// another file, and needs a repository that it can open.
class IgnoreRules
{
public:
    /// Those that git applies to `folder` from outside it: the user's, the repository's, and those
    /// of the folders above. A folder that its repository ignores has only the user's.
    static IgnoreRules above(const QString &folder);

    /// Adds the ignore file at `path`, if there is one, for what lies in `folder`.
    IgnoreRules with(const QString &path, const QString &folder) const;

    /// For a walk from the top, which does not ask about what lies in a covered folder. `path` is
    /// absolute, and a folder's ends with a slash.
    bool cover(const QString &path) const;

private:
    struct IgnoreFile
    {
        QString folder; ///< With a slash at its end.
        /// Its patterns after one that ignores nothing, and after one that ignores all. Where the
        /// two agree, the file has decided.
        std::shared_ptr<git_repository> overNone;
        std::shared_ptr<git_repository> overAll;
    };

    QList<IgnoreFile> m_files; ///< The last one first.
};

} // namespace jobsmith
