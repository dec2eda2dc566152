#include "logs/LogMirror.h"

#include "core/Tr.h"
#include "logs/LogCompression.h"
#include "logs/StoredLog.h"
#include "settings/Folders.h"
#include "settings/JsonFile.h"

#include <QFileInfo>
#include <QLockFile>

namespace jobsmith {
namespace {

JsonFile markFile(const QString &logPath)
{
    return {logPath + ".json"_L1, 1};
}

} // namespace

LogMirror::LogMirror(QString path)
    : m_path(std::move(path))
{
}

LogMirror::Mark LogMirror::mark() const
{
    const QJsonObject json = markFile(m_path).read().value_or(QJsonObject());
    const Mark found{json["offset"_L1].toInteger(), json["digest"_L1].toString().toLatin1(),
                     json["complete"_L1].toBool(), json["storedSize"_L1].toInteger()};
    // A copy that was deleted or cut starts again.
    return StoredLog::sizeOf(m_path) < found.storedSize || found.offset < 0 ? Mark() : found;
}

Result<bool> LogMirror::append(const Mark &from, const QByteArray &text, Mark next) const
{
    if (const Result<> folder = makePrivateFolder(QFileInfo(m_path).path()); !folder)
        return fail(folder.error());
    QLockFile lock(lockPathOfLog(m_path));
    const bool isLocked = lock.tryLock(2000);
    if (isLocked && mark() != from)
        return false;
    if (const Result<> plain = isLocked ? uncompressLog(m_path) : Result<>(); !plain)
        return fail(plain.error());

    QFile copy(m_path);
    if (!isLocked || !copy.open(QIODevice::ReadWrite, QFile::ReadOwner | QFile::WriteOwner)
        || !copy.seek(from.storedSize) || copy.write(text) != text.size() || !copy.flush()
        || !copy.resize(copy.pos())) {
        return fail("log"_L1, Tr::tr("The log cannot be stored in %1: %2.")
                                  .arg(m_path, isLocked ? copy.errorString()
                                                        : Tr::tr("it cannot be locked")));
    }
    next.storedSize = from.storedSize + text.size();
    return markFile(m_path)
        .replace({{u"offset"_s, next.offset},
                  {u"digest"_s, QString::fromLatin1(next.digest)},
                  {u"complete"_s, next.isComplete},
                  {u"storedSize"_s, next.storedSize}})
        .map([] { return true; });
}

QByteArray LogMirror::note(const QString &text)
{
    return "[jobsmith] " + text.toUtf8() + '\n';
}

Result<> LogMirror::acceptSize(qint64 storedSize) const
{
    const JsonFile file = markFile(m_path);
    if (!QFileInfo::exists(file.path()))
        return {};
    return file.update([storedSize](QJsonObject &mark) {
        mark.insert("storedSize"_L1, storedSize);
        return Result<>();
    });
}

} // namespace jobsmith
