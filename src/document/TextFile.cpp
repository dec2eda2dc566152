#include "document/TextFile.h"

#include "core/Tr.h"
#include "formats/JobFile.h"

#include <QFileInfo>
#include <QSaveFile>

#include <sys/stat.h>
#include <unistd.h>

namespace jobsmith {
namespace {

Error unreadable(const QString &cause)
{
    return {"unreadable"_L1, Tr::tr("The file cannot be read: %1.").arg(cause)};
}

/// QSaveFile keeps no owner, and adds what root may do anyway to the owner's permissions.
void copyOwnerAndMode(const QString &path, int handle)
{
    struct stat old = {};
    if (::stat(QFile::encodeName(path).constData(), &old) != 0)
        return;
    // Only root may give a file away, but anyone may keep a group of their own.
    if (::fchown(handle, old.st_uid, old.st_gid) != 0)
        std::ignore = ::fchown(handle, uid_t(-1), old.st_gid);
    ::fchmod(handle, old.st_mode & ALLPERMS);
}

} // namespace

Result<DecodedText> readTextFile(const QString &path)
{
    if (QFileInfo(path).isDir())
        return fail(unreadable(Tr::tr("it is a folder")));
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return fail(unreadable(file.errorString()));
    return readTextFile(file);
}

Result<DecodedText> readTextFile(QFile &opened)
{
    // Sizes cannot be trusted: pipes and devices have none.
    constexpr qsizetype chunkSize = 1 << 16;
    QByteArray bytes;
    for (QByteArray chunk; !(chunk = opened.read(chunkSize)).isEmpty();) {
        if (bytes.append(chunk).size() > maxJobFileBytes)
            return fail(fileTooLarge());
    }
    if (opened.error() != QFile::NoError)
        return fail(unreadable(opened.errorString()));
    return DecodedText::decode(bytes);
}

Result<> writeAtomically(const QString &path, const QByteArray &bytes)
{
    const auto failure = [&](const QString &cause) {
        return fail("unwritable"_L1,
                    Tr::tr("Cannot write %1: %2. The file is unchanged.").arg(path, cause));
    };
    const QFileInfo old(path);
    if (old.exists() && !old.isFile())
        return failure(Tr::tr("it is not a regular file"));

    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly))
        return failure(file.errorString());
    copyOwnerAndMode(path, file.handle());
    // Without the flush, Qt 6.4 commits a file whose last block did not fit on the disk.
    if (file.write(bytes) != bytes.size() || !file.flush() || !file.commit())
        return failure(file.errorString());
    return {};
}

Result<> replaceTextFile(const QString &path, const std::optional<DecodedText> &known,
                         const DecodedText &content)
{
    if (QFileInfo(path).isFile()) {
        const Result<DecodedText> current = readTextFile(path);
        if (current == content)
            return {};
        if (!current || *current != known)
            return fail(
                "changed-on-disk"_L1,
                Tr::tr(
                    "Another program has changed %1 since it was read, so it was not overwritten.")
                    .arg(path));
    }
    return writeAtomically(path, content.encoded());
}

} // namespace jobsmith
