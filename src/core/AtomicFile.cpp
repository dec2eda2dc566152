#include "core/AtomicFile.h"

#include "core/Tr.h"

#include <QFileInfo>
#include <QSaveFile>

#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

namespace jobsmith {
namespace {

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

/// Access control lists and SELinux labels are among them.
void copyExtendedAttributes(const QString &path, int handle)
{
    const QByteArray old = QFile::encodeName(path);
    QByteArray names(XATTR_LIST_MAX, Qt::Uninitialized);
    names.resize(std::max<ssize_t>(::listxattr(old.constData(), names.data(), names.size()), 0));
    QByteArray value(XATTR_SIZE_MAX, Qt::Uninitialized);
    for (const QByteArray &name : names.split('\0')) {
        const ssize_t size =
            ::getxattr(old.constData(), name.constData(), value.data(), value.size());
        if (size >= 0)
            ::fsetxattr(handle, name.constData(), value.constData(), size, 0);
    }
}

} // namespace

Result<> writeAtomically(const QString &path, const QByteArray &bytes, Readers readers)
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
    copyExtendedAttributes(path, file.handle());
    copyOwnerAndMode(path, file.handle());
    if (readers == Readers::OwnerOnly && ::fchmod(file.handle(), S_IRUSR | S_IWUSR) != 0)
        return failure(Tr::tr("other users cannot be kept from reading it"));
    // Without the flush, Qt 6.4 commits a file whose last block did not fit on the disk.
    if (file.write(bytes) != bytes.size() || !file.flush() || !file.commit())
        return failure(file.errorString());
    return {};
}

} // namespace jobsmith
