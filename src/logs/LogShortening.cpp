#include "logs/LogShortening.h"

#include "core/AtomicFile.h"
#include "core/Tr.h"
#include "logs/LogFile.h"
#include "logs/LogMirror.h"
#include "logs/LogWriter.h"

#include <QLocale>

namespace jobsmith {

Result<> shortenLog(const QString &path)
{
    constexpr qint64 roomForNote = 512;
    LogFile log({path});
    if (log.end() <= keptLogBytes)
        return {};
    QByteArray tail = log.read(log.end() - keptLogBytes + roomForNote, log.end());
    if (const qsizetype partial = tail.indexOf('\n') + 1; partial < tail.size())
        tail.remove(0, partial);
    const QString removed =
        QLocale::c().formattedDataSize(log.end() - tail.size(), 1, QLocale::DataSizeSIFormat);
    tail.prepend(
        LogMirror::note(Tr::tr("A clean-up has removed the first %1 of this log.").arg(removed)));

    return writeAtomically(path, tail, Readers::OwnerOnly).and_then([&] {
        LogWriter::forgetAttempts(path);
        return LogMirror(path).acceptSize(tail.size());
    });
}

} // namespace jobsmith
