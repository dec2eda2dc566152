#include "logs/LogReader.h"

#include <QFile>

namespace jobsmith {

LogReader::LogReader(QString path)
    : m_path(std::move(path))
{
}

QByteArray LogReader::read(qint64 limit)
{
    QFile file(m_path);
    if (file.size() <= m_offset || !file.open(QIODevice::ReadOnly) || !file.seek(m_offset))
        return {};
    const QByteArray bytes = file.read(limit);
    m_offset += bytes.size();
    return bytes;
}

qint64 LogReader::skipToLast(qint64 size)
{
    const qint64 skipped = std::max<qint64>(QFile(m_path).size() - size - m_offset, 0);
    m_offset += skipped;
    return skipped;
}

} // namespace jobsmith
