#include "code/IgnoreRules.h"

#include "code/LibGit.h"
#include "code/Repository.h"
#include "core/Text.h"

#include <QDir>
#include <QStandardPaths>

#include <git2/sys/repository.h>

namespace jobsmith {
namespace {

std::shared_ptr<git_repository> matcherOf(const char *firstPattern, const QByteArray &patterns)
{
    git::initialize();
    std::shared_ptr<git_repository> matcher = git::make(git_repository_new, git_repository_free);
    Q_CHECK_PTR(matcher.get());
    git_ignore_add_rule(matcher.get(), firstPattern);
    git_ignore_add_rule(matcher.get(), patterns.constData());
    return matcher;
}

bool isIgnoredBy(const std::shared_ptr<git_repository> &matcher, const QString &path)
{
    int isIgnored = 0;
    git_ignore_path_is_ignored(&isIgnored, matcher.get(), QFile::encodeName(path).constData());
    return isIgnored != 0;
}

/// `repository` may be null.
QString usersIgnoreFile(git_repository *repository)
{
    const auto config = repository ? git::make(git_repository_config, git_config_free, repository)
                                   : git::make(git_config_open_default, git_config_free);
    git_buf named = {};
    if (!config || git_config_get_path(&named, config.get(), "core.excludesFile") != 0)
        return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation)
               + "/git/ignore"_L1;
    QString path = QFile::decodeName(named.ptr);
    git_buf_dispose(&named);
    return path;
}

} // namespace

IgnoreRules IgnoreRules::above(const QString &folder)
{
    const QString top = repositoryOf(folder);
    const auto repository = git::open(top.isEmpty() ? folder : top);
    const QString usersFile = usersIgnoreFile(repository.get());
    if (top.isEmpty())
        return IgnoreRules().with(usersFile, folder);

    const QString gitFolder = repository
                                  ? QFile::decodeName(git_repository_commondir(repository.get()))
                                  : top + "/.git"_L1;
    IgnoreRules rules =
        IgnoreRules().with(usersFile, top).with(gitFolder + "/info/exclude"_L1, top);
    QString reached = top;
    for (const QString &name : folder.sliced(top.size()).split(u'/', Qt::SkipEmptyParts)) {
        rules = rules.with(reached + "/.gitignore"_L1, reached);
        reached = QDir::cleanPath(reached + u'/' + name);
        if (rules.cover(reached + u'/'))
            return IgnoreRules().with(usersFile, folder);
    }
    return rules;
}

IgnoreRules IgnoreRules::with(const QString &path, const QString &folder) const
{
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly))
        return *this;
    const QByteArray patterns = file.readAll();
    IgnoreRules more = *this;
    more.m_files.prepend({folder.endsWith(u'/') ? folder : folder + u'/',
                          matcherOf("!**", patterns), matcherOf("**", patterns)});
    return more;
}

bool IgnoreRules::cover(const QString &path) const
{
    for (const IgnoreFile &file : m_files) {
        const QString relative = path.sliced(file.folder.size());
        if (const bool isIgnored = isIgnoredBy(file.overNone, relative);
            isIgnored == isIgnoredBy(file.overAll, relative))
            return isIgnored;
    }
    return false;
}

} // namespace jobsmith
