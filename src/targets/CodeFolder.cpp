#include "targets/CodeFolder.h"

#include "core/Program.h"
#include "core/Tr.h"
#include "net/Download.h"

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

/// A folder in git's list is a submodule, or another repository.
QStringList withFoldersOpened(const QDir &folder, const QStringList &names)
{
    QStringList files;
    for (const QString &name : names) {
        const QFileInfo entry(folder.filePath(name));
        if (!entry.isDir() || entry.isSymLink()) {
            files << name;
            continue;
        }
        for (QDirIterator inner(entry.filePath(), QDir::Files, QDirIterator::Subdirectories);
             inner.hasNext() && files.size() <= mostFiles;)
            files << folder.relativeFilePath(inner.next());
    }
    return files;
}

Result<CodeFolder> folderOf(const QString &path, const QStringList &names,
                            const QStringList &ignored, const QStringList &privateFolders)
{
    const QDir folder(QFileInfo(path).canonicalFilePath());
    QStringList starts{u"."_s};
    for (const QString &own : privateFolders)
        starts << folder.relativeFilePath(QFileInfo(own).canonicalFilePath()) + u'/';
    const QSet<QString> unwanted(ignored.begin(), ignored.end());
    QStringList wanted = names;
    wanted.removeIf([&](const QString &name) {
        return unwanted.contains(name) || std::ranges::any_of(starts, [&](const QString &start) {
                   return name.startsWith(start);
               });
    });

    CodeFolder code{folder.path()};
    for (const QString &name : withFoldersOpened(folder, wanted)) {
        const QFileInfo file(folder.filePath(name));
        if (!file.isSymLink() && !file.isFile())
            continue;
        code.files << name;
        code.bytes += file.isSymLink() ? 0 : file.size();
        if (code.files.size() > mostFiles || code.bytes > mostBytes)
            return fail("limit-folder"_L1, Tr::tr("%1 has more than the limit of %2 files or %3 "
                                                  "MiB. Name what is not code in a .vhignore file.")
                                               .arg(path)
                                               .arg(mostFiles)
                                               .arg(mostBytes >> 20));
    }
    code.files.sort();
    code.files.removeDuplicates();
    return code;
}

/// `git` are the options that say which repository is meant.
void list(const QString &path, const QStringList &git, const QStringList &privateFolders,
          QObject *context, const Callback<CodeFolder> &done)
{
    const QStringList listing =
        git + QStringList{u"ls-files"_s, u"-z"_s, u"--cached"_s, u"--others"_s};
    askGit(path, listing + QStringList{u"--exclude-standard"_s}, context,
           [=](const std::optional<QByteArray> &all) {
               if (!all)
                   return done(fail(
                       "no-git"_L1,
                       Tr::tr("The files of %1 cannot be listed. That needs git to be installed.")
                           .arg(path)));
               const QString own = path + "/.vhignore"_L1;
               if (!QFileInfo::exists(own))
                   return done(folderOf(path, namesIn(all), {}, privateFolders));
               askGit(path,
                      listing
                          + QStringList{u"--ignored"_s, u"--exclude-standard"_s,
                                        "--exclude-from="_L1 + own},
                      context, [=](const std::optional<QByteArray> &ignored) {
                          done(ignored
                                   ? folderOf(path, namesIn(all), namesIn(ignored), privateFolders)
                                   : fail("no-git"_L1, Tr::tr("%1 cannot be read.").arg(own)));
                      });
           });
}

} // namespace

void askGit(const QString &folder, const QStringList &arguments, QObject *context,
            const std::function<void(const std::optional<QByteArray> &)> &done)
{
    Program{.name = u"git"_s,
            .arguments =
                QStringList{u"-C"_s, folder, u"-c"_s, u"core.fsmonitor=false"_s} + arguments}
        .run(context, [done](const Program::Outcome &outcome) {
            done(outcome.exitCode == 0 ? std::optional(outcome.output) : std::nullopt);
        });
}

void CodeFolder::read(const QString &path, const QStringList &privateFolders, QObject *context,
                      const Callback<CodeFolder> &done)
{
    if (path.isEmpty())
        return done(CodeFolder());

    askGit(path, {u"ls-files"_s, u"-z"_s}, context, [=](const std::optional<QByteArray> &tracked) {
        if (tracked && !tracked->isEmpty())
            return list(path, {}, privateFolders, context, done);
        // An empty repository elsewhere lends the folder git's reading of ignore files.
        const auto lent = std::make_shared<QTemporaryDir>();
        askGit(lent->path(), {u"init"_s, u"--quiet"_s}, context,
               [=](const std::optional<QByteArray> &) {
                   list(path, {"--git-dir="_L1 + lent->filePath(u".git"_s), u"--work-tree=."_s},
                        privateFolders, context,
                        [lent, done](const Result<CodeFolder> &code) { done(code); });
               });
    });
}

QString CodeFolder::describe() const
{
    return (files.size() == 1 ? Tr::tr("%1 file, %2") : Tr::tr("%1 files, %2"))
        .arg(QString::number(files.size()), net::sizeText(bytes));
}

} // namespace jobsmith
