#include "code/CodeFolder.h"

#include "code/IgnoreRules.h"
#include "code/Repository.h"
#include "core/ByteSize.h"
#include "core/Tr.h"

#include <QDir>
#include <QSet>

#include <filesystem>

namespace jobsmith {
namespace {

constexpr qsizetype mostFiles = 10'000;
constexpr qint64 mostBytes = qint64(1000) << 20;

/// What git tracks counts whatever .gitignore says. The set has those files and their folders.
QSet<QString> trackedPathsIn(const QString &folder)
{
    const QString top = repositoryOf(folder);
    if (top.isEmpty())
        return {};
    const QString prefix = top == folder ? QString() : QDir(top).relativeFilePath(folder) + u'/';
    QSet<QString> paths;
    for (const QString &file : trackedFiles(top)) {
        if (!file.startsWith(prefix))
            continue;
        const QString path = file.sliced(prefix.size());
        paths << path;
        for (qsizetype slash = 0; (slash = path.indexOf(u'/', slash) + 1) > 0;)
            paths << path.first(slash);
    }
    return paths;
}

struct FolderWalk
{
    IgnoreRules ownRules;
    QSet<QString> tracked;
    QStringList privateFolders;
    CodeFolder code;

    bool isOverLimit() const { return code.files.size() > mostFiles || code.bytes > mostBytes; }

    /// `folder` is relative, and ends with a slash unless it is the top.
    void visit(const QString &folder, const IgnoreRules &outerRules, bool isIgnored)
    {
        const QDir directory(code.path + u'/' + folder);
        const IgnoreRules gitRules =
            outerRules.with(directory.filePath(u".gitignore"_s), directory.path());
        const bool skipsHidden = folder.isEmpty() || directory.exists(u".git"_s);
        for (const QFileInfo &entry : directory.entryInfoList(
                 QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot,
                 QDir::NoSort)) {
            if (isOverLimit())
                return;
            const bool isFolder = entry.isDir() && !entry.isSymLink();
            const QString path = folder + entry.fileName() + (isFolder ? "/"_L1 : ""_L1);
            const QString absolute = code.path + u'/' + path;
            const bool isCovered = isIgnored || gitRules.cover(absolute);
            if ((skipsHidden && entry.fileName().startsWith(u'.')) || ownRules.cover(absolute)
                || (isCovered && !tracked.contains(path)))
                continue;
            if (isFolder && !privateFolders.contains(entry.canonicalFilePath())) {
                visit(path, gitRules, isCovered);
            } else if (entry.isSymLink() || entry.isFile()) {
                code.files << path;
                code.bytes += entry.isSymLink() ? 0 : entry.size();
            }
        }
    }
};

} // namespace

Result<CodeFolder> CodeFolder::read(const QString &path, const QStringList &privateFolders)
{
    if (path.isEmpty())
        return CodeFolder();
    if (!QFileInfo(path).isDir())
        return fail("read"_L1, Tr::tr("%1 is gone.").arg(path));
    const QString folder = QFileInfo(path).canonicalFilePath();
    const QFileInfo ownRules(folder + "/.vhignore"_L1);
    if (ownRules.exists() && !ownRules.isReadable())
        return fail("read"_L1, Tr::tr("%1 cannot be read.").arg(ownRules.filePath()));

    FolderWalk walk{
        IgnoreRules().with(ownRules.filePath(), folder), trackedPathsIn(folder), {}, {folder}};
    for (const QString &own : privateFolders)
        walk.privateFolders << QFileInfo(own).canonicalFilePath();
    walk.visit({}, IgnoreRules::above(folder), false);
    if (walk.isOverLimit())
        return fail("limit-folder"_L1, Tr::tr("%1 has more than the limit of %2 files or %3 MiB. "
                                              "Name what is not code in a .vhignore file.")
                                           .arg(folder)
                                           .arg(mostFiles)
                                           .arg(mostBytes >> 20));
    walk.code.files.sort();
    return walk.code;
}

Result<> CodeFolder::copyTo(const QString &folder) const
{
    namespace fs = std::filesystem;
    for (const QString &name : files) {
        const fs::path copy = QFileInfo(folder + u'/' + name).filesystemFilePath();
        std::error_code error;
        fs::create_directories(copy.parent_path(), error);
        fs::copy(QFileInfo(path + u'/' + name).filesystemFilePath(), copy,
                 fs::copy_options::copy_symlinks, error);
        if (error)
            return fail("copy"_L1, Tr::tr("%1/%2 cannot be copied: %3.")
                                       .arg(path, name, qt_error_string(error.value())));
    }
    return {};
}

QString CodeFolder::describe() const
{
    return (files.size() == 1 ? Tr::tr("%1 file, %2") : Tr::tr("%1 files, %2"))
        .arg(QString::number(files.size()), sizeText(bytes));
}

} // namespace jobsmith
