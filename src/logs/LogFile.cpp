#include "logs/LogFile.h"

#include "core/Tr.h"

#include <QFileInfo>
#include <QSaveFile>

namespace jobsmith {

using namespace Qt::StringLiterals;

namespace {

constexpr qint64 usualLineSize = 512;

} // namespace

LogFile::LogFile(LogSpan span)
    : m_span(std::move(span))
{
    refresh();
}

void LogFile::open(const LogSpan &span)
{
    m_span = span;
    m_end = 0;
    refresh();
}

bool LogFile::refresh()
{
    const qint64 end = std::min(m_stored.open(m_span.path), m_span.end);
    return std::exchange(m_end, end) != end;
}

qint64 LogFile::lineStart(qint64 offset)
{
    const qint64 block = offset / blockSize * blockSize;
    const qint64 limit = std::max(block - blockSize, begin());
    for (qint64 to = offset, size = usualLineSize; to > limit; size *= 4) {
        const qint64 from = std::max(to - size, limit);
        if (const qsizetype found = read(from, to).lastIndexOf('\n'); found >= 0)
            return from + found + 1;
        to = from;
    }
    return block - blockSize < begin() ? begin() : block;
}

qint64 LogFile::nextLine(qint64 start)
{
    const qint64 limit = std::min((start + 2 * blockSize - 1) / blockSize * blockSize, m_end);
    for (qint64 from = start, size = usualLineSize; from < limit; from += size, size *= 4) {
        if (const qsizetype found = read(from, std::min(from + size, limit)).indexOf('\n');
            found >= 0)
            return from + found + 1;
    }
    return limit;
}

QByteArray LogFile::lineAt(qint64 start)
{
    const qint64 next = nextLine(start);
    QByteArray line = read(start, next);
    if (next < m_end && !line.endsWith('\n') && line.contains('\r'))
        line.truncate(line.lastIndexOf('\r'));
    return line;
}

QByteArray LogFile::read(qint64 from, qint64 to)
{
    QByteArray bytes;
    read(from, to, bytes);
    return bytes;
}

void LogFile::read(qint64 from, qint64 to, QByteArray &buffer)
{
    m_stored.read(from, to, buffer);
}

Result<> LogFile::saveAs(const QString &path, const std::function<bool()> &isCancelled)
{
    QSaveFile copy(path);
    bool isGood = copy.open(QIODevice::WriteOnly);
    QByteArray block;
    for (qint64 from = begin(); isGood && from < m_end; from += blockSize) {
        const qint64 to = std::min(from + blockSize, m_end);
        read(from, to, block);
        isGood = !isCancelled() && copy.write(block) == to - from;
    }
    if (isGood && copy.flush() && copy.commit())
        return {};
    return fail("unwritable"_L1, Tr::tr("Cannot write %1: %2.").arg(path, copy.errorString()));
}

} // namespace jobsmith
