#include "targets/CodeFolder.h"

#include "core/ByteSize.h"
#include "core/Program.h"
#include "core/Steps.h"
#include "core/Tr.h"

#include <QDirIterator>
#include <QSet>
#include <QTemporaryDir>

namespace jobsmith {
namespace {

constexpr qsizetype mostFiles = 10'000;
constexpr qint64 mostBytes = qint64(1000) << 20;

QStringList namesIn(const std::optional<QByteArray> &output)
{
    return QString::fromUtf8(output.value_or(QByteArray())).split(QChar::Null, Qt::SkipEmptyParts);
}

Program gitIn(const QString &folder, const QStringList &arguments)
{
    return {.name = u"git"_s,
            .arguments =
                QStringList{u"-C"_s, folder, u"-c"_s, u"core.fsmonitor=false"_s} + arguments};
}

/// Yields the names that the .gitignore files of `folder` do not cover. They need not exist.
void dropIgnored(const QString &folder, const QStringList &repository, const QStringList &names,
                 QObject *context, const Callback<QStringList> &done)
{
    if (names.isEmpty())
        return done(names);
    Program check =
        gitIn(folder,
              repository + QStringList{u"check-ignore"_s, u"--no-index"_s, u"--stdin"_s, u"-z"_s});
    for (const QString &name : names) // A leading colon would mean something to git.
        check.input += "./" + name.toUtf8() + '\0';
    check.run(context, [=](const Program::Outcome &outcome) {
        if (outcome.exitCode != 0 && outcome.exitCode != 1)
            return done(fail("no-git"_L1,
                             Tr::tr("Ignore files cannot be applied: %1")
                                 .arg(QString::fromUtf8(outcome.errors.left(300)).simplified())));
        const QStringList listed = namesIn(outcome.output);
        const QSet<QString> ignored(listed.begin(), listed.end());
        QStringList kept = names;
        kept.removeIf([&](const QString &name) { return ignored.contains("./"_L1 + name); });
        done(kept);
    });
}

/// Takes the folders out of git's list, which are submodules or other repositories, and returns
/// their files.
QStringList takeNestedFiles(const QDir &folder, QStringList &names)
{
    QStringList files;
    names.removeIf([&](const QString &name) {
        const QFileInfo entry(folder.filePath("./"_L1 + name));
        if (!entry.isDir() || entry.isSymLink())
            return false;
        for (QDirIterator inner(entry.filePath(), QDir::Files, QDirIterator::Subdirectories);
             inner.hasNext();)
            files << folder.relativeFilePath(inner.next());
        return true;
    });
    return files;
}

/// A name with a leading colon would mean a resource to Qt, hence the "./".
Result<CodeFolder> folderOf(const QDir &folder, const QStringList &names,
                            const QStringList &privateFolders)
{
    QStringList starts{u"."_s};
    for (const QString &own : privateFolders)
        starts << folder.relativeFilePath(QFileInfo(own).canonicalFilePath()) + u'/';
    CodeFolder code{folder.path()};
    for (const QString &name : names) {
        const QFileInfo file(folder.filePath("./"_L1 + name));
        if (std::ranges::any_of(starts,
                                [&](const QString &start) { return name.startsWith(start); })
            || (!file.isSymLink() && !file.isFile()))
            continue;
        code.files << name;
        code.bytes += file.isSymLink() ? 0 : file.size();
        if (code.files.size() > mostFiles || code.bytes > mostBytes)
            return fail("limit-folder"_L1, Tr::tr("%1 has more than the limit of %2 files or %3 "
                                                  "MiB. Name what is not code in a .vhignore file.")
                                               .arg(code.path)
                                               .arg(mostFiles)
                                               .arg(mostBytes >> 20));
    }
    code.files.sort();
    code.files.removeDuplicates();
    return code;
}

/// `repository` are the options that say which is meant. `spare` is an empty one.
void list(const QDir &folder, const QStringList &repository, const QString &spare, QObject *context,
          const Callback<QStringList> &done)
{
    const QStringList listing{u"ls-files"_s, u"-z"_s, u"--cached"_s, u"--others"_s,
                              u"--exclude-standard"_s};
    askGit(folder.path(), repository + listing, context, [=](const std::optional<QByteArray> &all) {
        QStringList names = namesIn(all);
        // Outside git, or in a folder that its repository ignores, the spare one reads ignore
        // files.
        if (names.isEmpty() && repository.isEmpty())
            return list(folder, {"--git-dir="_L1 + spare + "/.git"_L1, u"--work-tree=."_s}, spare,
                        context, done);
        if (!all)
            return done(
                fail("no-git"_L1,
                     Tr::tr("The files of %1 cannot be listed. That needs git to be installed.")
                         .arg(folder.path())));
        const QStringList nested = takeNestedFiles(folder, names);
        dropIgnored(folder.path(), repository, nested, context,
                    onSuccess(done, [=](const QStringList &kept) { done(names + kept); }));
    });
}

/// As the only ignore file of `spare`, it has the last word and is anchored at its own folder.
void applyVhignore(const QDir &folder, const QStringList &names, const QString &spare,
                   QObject *context, const Callback<QStringList> &done)
{
    const QString own = folder.filePath(u".vhignore"_s);
    if (!QFileInfo::exists(own))
        return done(names);
    if (!QFile::copy(own, spare + "/.gitignore"_L1))
        return done(fail("read"_L1, Tr::tr("%1 cannot be read.").arg(own)));
    dropIgnored(spare, {u"-c"_s, u"core.excludesFile="_s}, names, context, done);
}

} // namespace

void askGit(const QString &folder, const QStringList &arguments, QObject *context,
            const std::function<void(const std::optional<QByteArray> &)> &done)
{
    gitIn(folder, arguments).run(context, [done](const Program::Outcome &outcome) {
        done(outcome.exitCode == 0 ? std::optional(outcome.output) : std::nullopt);
    });
}

QString repositoryOf(const QString &folder)
{
    if (folder.isEmpty())
        return {};
    for (QDir above(QFileInfo(folder).canonicalFilePath());;) {
        if (above.exists(u".git"_s))
            return above.path();
        if (!above.cdUp())
            return {};
    }
}

void findUncommitted(const QString &repository, QObject *context, const Callback<QStringList> &done)
{
    const QStringList ownFilters{u"config"_s,
                                 u"--local"_s,
                                 u"--includes"_s,
                                 u"--name-only"_s,
                                 u"-z"_s,
                                 u"--get-regexp"_s,
                                 uR"(^filter\..*\.(clean|process|required)$)"_s};
    askGit(repository, ownFilters, context, [=](const std::optional<QByteArray> &filters) {
        // To compare files, git would run the programs that the repository names as filters.
        QStringList arguments{u"--no-optional-locks"_s};
        for (const QString &filter : namesIn(filters))
            arguments << u"-c"_s << filter + u'=';
        arguments += {u"status"_s, u"--porcelain"_s, u"-z"_s, u"--no-renames"_s,
                      u"--untracked-files=normal"_s};
        askGit(repository, arguments, context, [=](const std::optional<QByteArray> &status) {
            if (!status)
                return done(
                    fail("no-git"_L1,
                         Tr::tr("git cannot tell what has changed in %1.").arg(repository)));
            QStringList names;
            for (const QString &entry : namesIn(status))
                names << entry.mid(3); // After the two letters of its status.
            done(names);
        });
    });
}

void CodeFolder::read(const QString &path, const QStringList &privateFolders, QObject *context,
                      const Callback<CodeFolder> &done)
{
    if (path.isEmpty())
        return done(CodeFolder());
    const QDir folder(QFileInfo(path).canonicalFilePath());
    const auto spare = std::make_shared<QTemporaryDir>();
    if (!spare->isValid() || !QFileInfo(path).isDir())
        return done(
            fail("read"_L1, Tr::tr("%1 is gone, or no temporary folder can be made.").arg(path)));
    const auto finish = onSuccess(done, [=, keptAlive = spare](const QStringList &names) {
        done(folderOf(folder, names, privateFolders));
    });
    askGit(
        spare->path(), {u"init"_s, u"--quiet"_s}, context, [=](const std::optional<QByteArray> &) {
            list(folder, {}, spare->path(), context, onSuccess(done, [=](const QStringList &names) {
                     applyVhignore(folder, names, spare->path(), context, finish);
                 }));
        });
}

QString CodeFolder::describe() const
{
    return (files.size() == 1 ? Tr::tr("%1 file, %2") : Tr::tr("%1 files, %2"))
        .arg(QString::number(files.size()), sizeText(bytes));
}

} // namespace jobsmith
