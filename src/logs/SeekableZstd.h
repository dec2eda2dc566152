#pragma once

// Zstandard's seekable format: independent frames, followed by a table of their sizes. Any part
// can be read without what precedes it, and the zstd program unpacks the whole.

#include <QByteArray>
#include <QList>

#include <optional>

class QFile;

namespace jobsmith::zstd {

constexpr qint64 frameSize = 256 << 10;

struct Frame
{
    qint64 offset = 0; ///< In the file.
    qint64 size = 0;
    qint64 plainOffset = 0;
    qint64 plainSize = 0;
};

/// Yields the bytes of a file, piece by piece.
class Writer
{
public:
    /// `plain` has at most `frameSize` bytes.
    QByteArray frame(const QByteArray &plain);
    QByteArray table() const;

private:
    QByteArray m_entries;
};

/// Empty if the table is damaged.
QList<Frame> readTable(QFile &file);
/// Unset if the frame is damaged.
std::optional<QByteArray> readFrame(QFile &file, const Frame &frame);

} // namespace jobsmith::zstd
