#include "settings/Folders.h"

#include "core/Tr.h"

#include <QDir>
#include <QStandardPaths>

#include <cerrno>

namespace jobsmith {

Folders Folders::fromEnvironment()
{
    if (const QString home = qEnvironmentVariable("JOBSMITH_HOME"); !home.isEmpty())
        return {QDir(home).absolutePath(), QDir(home).absolutePath()};
    return {QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation)
                + "/jobsmith"_L1,
            QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/jobsmith"_L1};
}

Result<> makePrivateFolder(const QString &path)
{
    const QFileInfo folder(path);
    if (folder.isDir())
        return {};
    if (const Result<> parent = makePrivateFolder(folder.absolutePath()); !parent)
        return parent;
    if (QDir().mkdir(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner))
        return {};
    const QString cause = qt_error_string(errno);
    // Another Jobsmith may have been quicker.
    if (QFileInfo(path).isDir())
        return {};
    return fail(
        "folder"_L1,
        Tr::tr("Cannot make the folder %1: %2. JOBSMITH_HOME moves Jobsmith's data elsewhere.")
            .arg(path, cause));
}

} // namespace jobsmith
