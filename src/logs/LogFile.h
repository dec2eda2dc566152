#pragma once

#include "core/Result.h"
#include "logs/StoredLog.h"

#include <limits>

namespace jobsmith {

/// A stored log, or the part of it that one attempt has written.
struct LogSpan
{
    QString path = {};
    qint64 begin = 0;
    qint64 end = std::numeric_limits<qint64>::max();

    bool operator==(const LogSpan &) const = default;
};

/// The lines of a log of any size, found from any offset without an index. So that none takes long
/// to find, a line is also ended where a whole aligned block has had no line break.
/// A log that is not there yet is empty.
class LogFile
{
public:
    static constexpr qint64 blockSize = 256 << 10;

    explicit LogFile(LogSpan span = {});

    const LogSpan &span() const { return m_span; }
    void open(const LogSpan &span);
    /// Takes up the file's present size, and says whether that is another.
    bool refresh();
    qint64 begin() const { return std::min(m_span.begin, m_end); }
    qint64 end() const { return m_end; }

    /// The start of the line that holds the byte at `offset`.
    qint64 lineStart(qint64 offset);
    qint64 nextLine(qint64 start);
    /// The bytes to show for a line. One that was ended early loses its half of a progress bar.
    QByteArray lineAt(qint64 start);
    QByteArray read(qint64 from, qint64 to);
    /// Reads into a buffer of the caller's, to spare an allocation each time.
    void read(qint64 from, qint64 to, QByteArray &buffer);

    /// Writes all of it, as it is stored, or nothing.
    [[nodiscard]] Result<> saveAs(const QString &path, const std::function<bool()> &isCancelled);

private:
    LogSpan m_span;
    StoredLog m_stored;
    qint64 m_end = 0;
};

} // namespace jobsmith
