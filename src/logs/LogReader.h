#pragma once

#include <QString>

namespace jobsmith {

/// Reads a stored log as it grows. A log that is not there yet is empty.
class LogReader
{
public:
    explicit LogReader(QString path = {});

    const QString &path() const { return m_path; }
    /// Up to `limit` of the bytes that have not been read yet.
    QByteArray read(qint64 limit);

private:
    QString m_path;
    qint64 m_offset = 0;
};

} // namespace jobsmith
