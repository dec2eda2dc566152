#pragma once

#include "logs/SeekableZstd.h"

#include <QCache>
#include <QFile>

namespace jobsmith {

/// Where the log at `path` lies once it has been compressed.
QString compressedPathOf(const QString &path);

/// The bytes of a log, whether or not it has been compressed. A log that is not there is empty.
class StoredLog
{
public:
    static bool exists(const QString &path);
    static qint64 sizeOf(const QString &path);

    /// Takes up the log's present state, and yields its size.
    qint64 open(const QString &path);
    void read(qint64 from, qint64 to, QByteArray &buffer);

private:
    const QByteArray &contentOf(const zstd::Frame &frame);

    QFile m_file;
    qint64 m_fileSize = 0;
    qint64 m_size = 0;
    QList<zstd::Frame> m_frames; ///< Empty unless it is compressed.
    QCache<qint64, QByteArray> m_contents{4};
};

} // namespace jobsmith
