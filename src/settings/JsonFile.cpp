#include "settings/JsonFile.h"

#include "core/AtomicFile.h"
#include "core/Tr.h"
#include "settings/Folders.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QLockFile>

namespace jobsmith {

JsonFile::JsonFile(QString path, int version)
    : m_path(std::move(path))
    , m_version(version)
{
}

Result<QJsonObject> JsonFile::read() const
{
    const auto unusable = [this](const QString &cause) {
        return fail("settings"_L1, Tr::tr("%1 cannot be used: %2.").arg(m_path, cause));
    };
    QFile file(m_path);
    if (!file.exists())
        return QJsonObject();
    if (!file.open(QIODevice::ReadOnly))
        return unusable(file.errorString());
    QJsonParseError error;
    QJsonObject content = QJsonDocument::fromJson(file.readAll(), &error).object();
    const int version = content.value("version"_L1).toInt();
    if (version > m_version)
        return unusable(
            Tr::tr("a newer Jobsmith wrote it. Use that one, or another JOBSMITH_HOME"));
    if (version < 1)
        return unusable(Tr::tr("it is damaged (%1). Mend it, or move it away")
                            .arg(error.error ? error.errorString() : Tr::tr("no version")));
    return content;
}

Result<> JsonFile::update(const Change &change) const
{
    if (const Result<> folder = makePrivateFolder(QFileInfo(m_path).path()); !folder)
        return folder;
    QLockFile lock(m_path + ".lock"_L1);
    if (!lock.tryLock(5000) && lock.error() == QLockFile::LockFailedError)
        return fail("settings"_L1,
                    Tr::tr("Another Jobsmith is changing %1. Try again.").arg(m_path));
    return read().and_then([&](QJsonObject content) {
        return change(content).and_then([&] { return replace(content); });
    });
}

Result<> JsonFile::replace(QJsonObject content) const
{
    content.insert("version"_L1, m_version);
    return makePrivateFolder(QFileInfo(m_path).path()).and_then([&] {
        return writeAtomically(m_path, QJsonDocument(content).toJson(), Readers::OwnerOnly);
    });
}

} // namespace jobsmith
