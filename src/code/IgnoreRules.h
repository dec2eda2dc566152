#pragma once

#include <QHash>
#include <QString>

#include <memory>

struct git_repository;

namespace jobsmith {

/// Patterns in the syntax of .gitignore. Paths are relative, and a folder's ends with a slash.
class IgnoreRules
{
public:
    /// All that git applies in `folder`. Outside git, or in a folder that its repository ignores,
    /// those are the ignore files within it and the user's own.
    static IgnoreRules ofFolder(const QString &folder);
    /// These patterns, and no others.
    static IgnoreRules fromText(const QByteArray &patterns);

    /// For a walk from the top, which does not enter a folder that is covered.
    bool cover(const QString &path) const;

private:
    using Repository = std::shared_ptr<git_repository>;

    bool isExcepted(const QString &path) const;

    Repository m_repository;
    /// For each folder, its .gitignore alone: over no files ignored, and over all. Null if it has
    /// none.
    mutable QHash<QString, std::pair<Repository, Repository>> m_ownRules;
    QString m_prefix; ///< From the top of the work tree to the folder.
};

} // namespace jobsmith
