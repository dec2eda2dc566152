#include "logs/LogShortening.h"

#include "core/AtomicFile.h"
#include "core/ByteSize.h"
#include "core/Tr.h"
#include "logs/LogFile.h"
#include "logs/LogMirror.h"
#include "logs/LogWriter.h"

#include <QFileInfo>

namespace jobsmith {

namespace {

/// Needs no free space.
Result<> overwrite(const QString &path, const QByteArray &bytes)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadWrite | QIODevice::ExistingOnly)
        || file.write(bytes) != bytes.size() || !file.resize(bytes.size()))
        return fail("unwritable"_L1, Tr::tr("Cannot write %1: %2.").arg(path, file.errorString()));
    return {};
}

} // namespace

Result<> shortenLog(const QString &path)
{
    constexpr qint64 roomForNote = 512;
    LogFile log({path});
    if (log.end() <= keptLogBytes)
        return {};
    QByteArray tail = log.read(log.end() - keptLogBytes + roomForNote, log.end());
    if (const qsizetype partial = tail.indexOf('\n') + 1; partial < tail.size())
        tail.remove(0, partial);
    const QString removed = sizeText(log.end() - tail.size());
    tail.prepend(
        LogMirror::note(Tr::tr("A clean-up has removed the first %1 of this log.").arg(removed)));

    const bool isCompressed = !QFileInfo::exists(path);
    const QString file = isCompressed ? compressedPathOf(path) : path;
    QByteArray bytes = tail;
    if (zstd::Writer writer; isCompressed) {
        bytes = writer.frame(tail);
        bytes += writer.table();
    }
    if (bytes.size() >= QFileInfo(file).size())
        return {};
    Result<> written = writeAtomically(file, bytes, Readers::OwnerOnly);
    if (!written)
        written = overwrite(file, bytes);
    return written.and_then([&] {
        LogWriter::forgetAttempts(path);
        return LogMirror(path).acceptSize(tail.size());
    });
}

} // namespace jobsmith
