#include "logs/LogReader.h"

#include "logs/StoredLog.h"

namespace jobsmith {

LogReader::LogReader(QString path)
    : m_path(std::move(path))
{
}

QByteArray LogReader::read(qint64 limit)
{
    StoredLog log;
    log.open(m_path);
    QByteArray bytes;
    log.read(m_offset, m_offset + limit, bytes);
    m_offset += bytes.size();
    return bytes;
}

} // namespace jobsmith
