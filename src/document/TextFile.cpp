#include "document/TextFile.h"

#include "core/AtomicFile.h"
#include "core/Tr.h"
#include "formats/JobFile.h"

#include <QDeadlineTimer>
#include <QFileInfo>
#include <QThread>

#include <fcntl.h>
#include <sys/stat.h>

namespace jobsmith {
namespace {

Error unreadable(const QString &cause)
{
    return {"unreadable"_L1, Tr::tr("The file cannot be read: %1.").arg(cause)};
}

bool isStillAtItsPath(const QFile &file)
{
    struct stat opened = {};
    struct stat named = {};
    return ::fstat(file.handle(), &opened) == 0
           && ::stat(QFile::encodeName(file.fileName()).constData(), &named) == 0
           && opened.st_ino == named.st_ino;
}

/// Keeps other Jobsmith processes from saving the file for as long as `file` stays open. It is
/// false only if one of them does not let go: where there are no locks, saving goes ahead.
bool lockAgainstSaving(QFile &file)
{
    const struct flock whole = {.l_type = F_WRLCK};
    for (const QDeadlineTimer deadline(5000); !deadline.hasExpired(); file.close()) {
        if (!file.open(QIODevice::ReadWrite | QIODevice::ExistingOnly))
            return true;
        if (::fcntl(file.handle(), F_OFD_SETLK, &whole) == 0) {
            if (isStillAtItsPath(file))
                return true;
        } else if (errno == EAGAIN || errno == EACCES) {
            QThread::msleep(2);
        } else {
            return true;
        }
    }
    return false;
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

Result<> replaceTextFile(const QString &path, const std::optional<DecodedText> &known,
                         const DecodedText &content)
{
    QFile lock(path);
    if (QFileInfo(path).isFile()) {
        if (!lockAgainstSaving(lock))
            return fail("unwritable"_L1,
                        Tr::tr("Another program has locked %1. The file is unchanged.").arg(path));
        const Result<DecodedText> current = readTextFile(path);
        if (current == content)
            return {};
        if (!current || *current != known)
            return fail(
                changedOnDiskCode,
                Tr::tr(
                    "Another program has changed %1 since it was read, so it was not overwritten.")
                    .arg(path));
    }
    return writeAtomically(path, content.encoded());
}

} // namespace jobsmith
