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

} // namespace jobsmith
