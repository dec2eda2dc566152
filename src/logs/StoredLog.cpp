#include "logs/StoredLog.h"

#include "core/Tr.h"
#include "logs/LogMirror.h"

#include <QFileInfo>

namespace jobsmith {

QString compressedPathOf(const QString &path)
{
    return path + ".zst"_L1;
}

bool StoredLog::exists(const QString &path)
{
    return QFileInfo::exists(path) || QFileInfo::exists(compressedPathOf(path));
}

qint64 StoredLog::sizeOf(const QString &path)
{
    return StoredLog().open(path);
}

qint64 StoredLog::open(const QString &path)
{
    // While one form replaces the other, both are whole.
    for (const QString &name : {path, compressedPathOf(path)}) {
        const QFileInfo info(name);
        if (path.isEmpty() || !info.exists())
            continue;
        if (m_file.isOpen() && m_file.fileName() == name && info.size() == m_fileSize)
            return m_size;
        m_file.close();
        m_file.setFileName(name);
        if (!m_file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
            continue;
        m_contents.clear();
        m_fileSize = m_file.size();
        m_frames = name == path ? QList<zstd::Frame>() : zstd::readTable(m_file);
        const zstd::Frame last = m_frames.value(m_frames.size() - 1);
        return m_size = name == path ? m_fileSize : last.plainOffset + last.plainSize;
    }
    m_file.close();
    m_frames.clear();
    return m_size = 0;
}

void StoredLog::read(qint64 from, qint64 to, QByteArray &buffer)
{
    to = std::min(to, m_size);
    buffer.resize(0);
    if (from >= to)
        return;
    if (m_frames.isEmpty()) {
        buffer.resize(to - from);
        buffer.resize(m_file.seek(from) ? std::max<qint64>(m_file.read(buffer.data(), to - from), 0)
                                        : 0);
        return;
    }
    for (auto frame = std::ranges::upper_bound(m_frames, from, {}, &zstd::Frame::plainOffset) - 1;
         from < to; ++frame) {
        const qint64 end = std::min(to, frame->plainOffset + frame->plainSize);
        buffer.append(contentOf(*frame).constData() + from - frame->plainOffset, end - from);
        from = end;
    }
}

const QByteArray &StoredLog::contentOf(const zstd::Frame &frame)
{
    if (const QByteArray *known = m_contents[frame.offset])
        return *known;
    std::optional<QByteArray> content = zstd::readFrame(m_file, frame);
    if (!content)
        content = LogMirror::note(Tr::tr("This part of the stored log is damaged."))
                      .rightJustified(frame.plainSize, ' ', true);
    m_contents.insert(frame.offset, new QByteArray(*content));
    return *m_contents[frame.offset];
}

} // namespace jobsmith
