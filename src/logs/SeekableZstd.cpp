#include "logs/SeekableZstd.h"

#include <QFile>
#include <QtEndian>

#include <memory>
#include <zstd.h>

namespace jobsmith::zstd {
namespace {

constexpr quint32 tableMagic = 0x184D2A5E;
constexpr quint32 footerMagic = 0x8F92EAB1;
constexpr qint64 entrySize = 8;
constexpr qint64 footerSize = 9;

QByteArray encoded(qint64 number)
{
    QByteArray bytes(4, '\0');
    qToLittleEndian(quint32(number), bytes.data());
    return bytes;
}

qint64 numberAt(const QByteArray &bytes, qsizetype offset)
{
    return qFromLittleEndian<quint32>(bytes.constData() + offset);
}

QByteArray readAt(QFile &file, qint64 offset, qint64 size)
{
    return offset >= 0 && file.seek(offset) ? file.read(size) : QByteArray();
}

} // namespace

QByteArray Writer::frame(const QByteArray &plain)
{
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                       ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    QByteArray packed(qsizetype(ZSTD_compressBound(plain.size())), Qt::Uninitialized);
    const size_t size = ZSTD_compress2(context.get(), packed.data(), packed.size(),
                                       plain.constData(), plain.size());
    // With room for the worst case, only memory can be lacking.
    if (ZSTD_isError(size) != 0)
        qBadAlloc();
    packed.resize(qsizetype(size));
    m_entries += encoded(packed.size()) + encoded(plain.size());
    return packed;
}

QByteArray Writer::table() const
{
    return encoded(tableMagic) + encoded(m_entries.size() + footerSize) + m_entries
           + encoded(m_entries.size() / entrySize) + '\0' + encoded(footerMagic);
}

QList<Frame> readTable(QFile &file)
{
    const qint64 end = file.size() - footerSize;
    const QByteArray footer = readAt(file, end, footerSize);
    if (footer.size() != footerSize || numberAt(footer, 5) != footerMagic)
        return {};
    const qint64 size = numberAt(footer, 0) * entrySize;
    const QByteArray entries = readAt(file, end - size, size);

    QList<Frame> frames;
    Frame last;
    for (qsizetype at = 0; at + entrySize <= entries.size(); at += entrySize) {
        last = {last.offset + last.size, numberAt(entries, at), last.plainOffset + last.plainSize,
                numberAt(entries, at + 4)};
        if (last.offset + last.size > end || last.plainSize > frameSize)
            return {};
        frames.append(last);
    }
    return frames;
}

std::optional<QByteArray> readFrame(QFile &file, const Frame &frame)
{
    const QByteArray packed = readAt(file, frame.offset, frame.size);
    QByteArray plain(frame.plainSize, Qt::Uninitialized);
    const size_t size =
        ZSTD_decompress(plain.data(), plain.size(), packed.constData(), packed.size());
    return size == size_t(plain.size()) ? std::optional(plain) : std::nullopt;
}

} // namespace jobsmith::zstd
