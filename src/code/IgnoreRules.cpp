#include "code/IgnoreRules.h"

#include "code/LibGit.h"
#include "code/Repository.h"
#include "core/Text.h"

#include <QDir>
#include <QStandardPaths>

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

bool isIgnoredBy(const std::shared_ptr<git_repository> &matcher, const char *path)
{
    int isIgnored = 0;
    git_ignore_path_is_ignored(&isIgnored, matcher.get(), path);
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
    const fs::path usersFile = toPath(usersIgnoreFile(repository.get()));
    IgnoreRules usersRules = IgnoreRules().with(usersFile, toPath(folder));
    if (top.isEmpty())
        return usersRules;

    fs::path reached = toPath(top);
    const fs::path gitFolder =
        repository ? git_repository_commondir(repository.get()) : reached / ".git";
    IgnoreRules rules =
        IgnoreRules().with(usersFile, reached).with(gitFolder / "info/exclude", reached);
    for (const QString &name : folder.sliced(top.size()).split(u'/', Qt::SkipEmptyParts)) {
        rules = rules.with(reached / ".gitignore", reached);
        reached /= toPath(name);
        if (rules.verdictOn(reached / "") == true)
            return usersRules;
    }
    return rules;
}

IgnoreRules IgnoreRules::with(const fs::path &path, const fs::path &folder) const
{
    QByteArray patterns = startOfFile(path, std::numeric_limits<qint64>::max());
    if (patterns.isEmpty())
        return *this;
    if (patterns.startsWith("\xEF\xBB\xBF")) // git skips a byte order mark.
        patterns.remove(0, 3);
    IgnoreRules more = *this;
    more.m_files.prepend({folder / "", matcherOf("!**", patterns), matcherOf("**", patterns)});
    return more;
}

std::optional<bool> IgnoreRules::verdictOn(const std::string &path) const
{
    for (const IgnoreFile &file : m_files) {
        const char *relative = path.c_str() + file.folder.size();
        if (const bool isIgnored = isIgnoredBy(file.overNone, relative);
            isIgnored == isIgnoredBy(file.overAll, relative))
            return isIgnored;
    }
    return std::nullopt;
}

} // namespace jobsmith
