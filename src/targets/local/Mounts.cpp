#include "targets/local/Mounts.h"

#include "core/AtomicFile.h"
#include "settings/Folders.h"

#include <QDir>

namespace jobsmith::local {

Result<QList<Mount>> makeMounts(const Launch &launch, const QString &folder)
{
    // The image's user may be anyone, and the folder above keeps out those of this computer.
    constexpr QFile::Permissions forAll(0x7777);
    QList<Mount> mounts;
    for (const QString &target : launch.folders()) {
        const QString source = folder + u'/' + QString::number(mounts.size());
        if (const Result<> made = makePrivateFolder(source); !made)
            return fail(made.error());
        QFile::setPermissions(source, forAll);
        mounts.append({source, target});
        for (const auto &[path, content] : launch.files.asKeyValueRange()) {
            if (path.section(u'/', 0, -2) != target)
                continue;
            const QString file = source + u'/' + path.section(u'/', -1);
            if (const Result<> written = writeAtomically(file, content.toUtf8()); !written)
                return fail(written.error());
            QFile::setPermissions(file, forAll);
        }
    }
    return mounts;
}

} // namespace jobsmith::local
