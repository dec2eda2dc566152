#include "code/IgnoreRules.h"

#include "code/LibGit.h"
#include "code/Repository.h"
#include "core/Text.h"

#include <QDir>

#include <git2/sys/repository.h>

namespace jobsmith {
namespace {

std::shared_ptr<git_repository> repositoryInMemory()
{
    git::initialize();
    std::shared_ptr<git_repository> repository = git::make(git_repository_new, git_repository_free);
    Q_CHECK_PTR(repository.get());
    return repository;
}

/// `fallback` decides what `patterns` leave open, so the user's own ignore file does not.
std::shared_ptr<git_repository> rulesOver(const char *fallback, const QByteArray &patterns)
{
    std::shared_ptr<git_repository> repository = repositoryInMemory();
    git_ignore_add_rule(repository.get(), fallback);
    git_ignore_add_rule(repository.get(), patterns.constData());
    return repository;
}

bool isIgnoredIn(const std::shared_ptr<git_repository> &repository, const QString &path)
{
    int isIgnored = 0;
    git_ignore_path_is_ignored(&isIgnored, repository.get(), QFile::encodeName(path).constData());
    return isIgnored != 0;
}

} // namespace

IgnoreRules IgnoreRules::ofFolder(const QString &folder)
{
    IgnoreRules rules;
    if (const QString top = repositoryOf(folder); !top.isEmpty()) {
        rules.m_repository = git::open(top);
        if (top != folder)
            rules.m_prefix = QDir(top).relativeFilePath(folder) + u'/';
    }
    if (rules.m_repository && (rules.m_prefix.isEmpty() || !rules.cover({})))
        return rules;
    rules.m_repository = repositoryInMemory();
    rules.m_prefix.clear();
    git_repository_set_workdir(rules.m_repository.get(), QFile::encodeName(folder).constData(), 0);
    return rules;
}

IgnoreRules IgnoreRules::fromText(const QByteArray &patterns)
{
    IgnoreRules rules;
    rules.m_repository = rulesOver("!**", patterns);
    return rules;
}

bool IgnoreRules::cover(const QString &path) const
{
    return isIgnoredIn(m_repository, m_prefix + path) && !isExcepted(m_prefix + path);
}

/// libgit2 1.5 drops a `!` pattern that undoes a pattern of another file. As in git, the nearest
/// file that names the path decides.
bool IgnoreRules::isExcepted(const QString &path) const
{
    const char *top = git_repository_workdir(m_repository.get());
    for (qsizetype end = path.size() - 1; top && end > 0;) {
        const QString folder = path.first(path.lastIndexOf(u'/', end - 1) + 1);
        if (!m_ownRules.contains(folder)) {
            auto &[overNone, overAll] = m_ownRules[folder];
            if (QFile file(QFile::decodeName(top) + folder + ".gitignore"_L1);
                file.open(QIODevice::ReadOnly)) {
                const QByteArray patterns = file.readAll();
                overNone = rulesOver("!**", patterns);
                overAll = rulesOver("**", patterns);
            }
        }
        const auto &[overNone, overAll] = m_ownRules[folder];
        if (overNone && isIgnoredIn(overNone, path.sliced(folder.size())))
            return false;
        if (overAll && !isIgnoredIn(overAll, path.sliced(folder.size())))
            return true;
        end = folder.size() - 1;
    }
    return false;
}

} // namespace jobsmith
