#include "targets/local/LocalOutputs.h"

#include "core/Tr.h"

#include <filesystem>

#include <QFile>

namespace jobsmith::local {
namespace {

// Qt's classes cannot name a file whose name is not UTF-8.
namespace fs = std::filesystem;

fs::path rootOfOutputs(const QString &runFolder)
{
    std::error_code error;
    return fs::weakly_canonical(QFile::encodeName(outputFolderOf(runFolder)).toStdString(), error);
}

/// Where a link leads, unless that is outside the outputs: a task could name any file of the
/// user's.
std::optional<fs::path> followWithin(const fs::path &root, const fs::path &link)
{
    std::error_code error;
    fs::path target = fs::read_symlink(link, error);
    // The task has seen the folder at another path.
    const std::string marker = '/' + root.filename().native() + '/';
    if (const size_t at = target.native().find(marker);
        target.is_absolute() && at != nowhere && !fs::exists(target, error))
        target = root / target.native().substr(at + marker.size());
    target = fs::canonical(link.parent_path() / target, error);
    return !error && target.native().starts_with(root.native() + '/') ? std::optional(target)
                                                                      : std::nullopt;
}

Output outputAt(const fs::path &root, const fs::path &path)
{
    const QByteArray name = toBytes(path.lexically_relative(root).native());
    Output output{QString::fromUtf8(name)};
    if (!name.isValidUtf8()) {
        output.name = QString::fromLatin1(name.toPercentEncoding("/ "));
        output.rawName = name;
    }
    std::error_code error;
    const bool isLink = fs::is_symlink(path, error);
    const std::optional<fs::path> file = isLink ? followWithin(root, path) : path;
    if (!file) {
        output.whyLeftOut = Tr::tr("It is a link to something that is not among the outputs.");
        return output;
    }
    if (isLink)
        output.link = toBytes(file->lexically_relative(path.parent_path()).native());
    if (fs::is_regular_file(*file, error))
        output.bytes = qint64(fs::file_size(*file, error));
    else if (!isLink)
        output.whyLeftOut = Tr::tr("It is a pipe, a socket or a device.");
    return output;
}

} // namespace

QString outputFolderOf(const QString &runFolder)
{
    return runFolder + "/outputs"_L1;
}

QList<Output> outputsOf(const QString &runFolder, const IsCancelled &isCancelled)
{
    const fs::path root = rootOfOutputs(runFolder);
    QList<Output> outputs;
    for (QList<fs::path> folders{root}; !folders.isEmpty() && !isCancelled();) {
        const fs::path folder = folders.takeLast();
        std::error_code error;
        for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
             entry.increment(error)) {
            if (std::error_code isGone; fs::is_directory(entry->symlink_status(isGone)))
                folders << entry->path();
            else
                outputs << outputAt(root, entry->path());
        }
        if (error && folder != root)
            outputs.emplace_back(outputAt(root, folder)).whyLeftOut =
                Tr::tr("It cannot be read: %1.").arg(qt_error_string(error.value()));
    }
    std::ranges::sort(outputs, {}, &Output::name);
    return outputs;
}

Result<QString> pathOfOutput(const QString &runFolder, const Output &output)
{
    if (!output.whyLeftOut.isEmpty())
        return fail("left-out"_L1, output.name + ": "_L1 + output.whyLeftOut);
    fs::path path = rootOfOutputs(runFolder) / output.pathBytes().toStdString();
    if (!output.link.isEmpty())
        path = path.parent_path() / output.link.toStdString();
    if (const QByteArray name = toBytes(path.native()); name.isValidUtf8())
        return QString::fromUtf8(name);

    QString alias = runFolder + "/output-names/"_L1 + output.name;
    const fs::path link = QFile::encodeName(alias).toStdString();
    std::error_code error;
    fs::create_directories(link.parent_path(), error);
    if (!fs::is_symlink(link, error))
        fs::create_symlink(path, link, error);
    if (error)
        return fail("write"_L1,
                    Tr::tr("Cannot write %1: %2.").arg(alias, qt_error_string(error.value())));
    return alias;
}

} // namespace jobsmith::local
