#pragma once

#include "logs/LogFile.h"
#include "logs/TerminalText.h"

#include <QCache>

namespace jobsmith {

/// A character of a log as it is shown.
struct LogPlace
{
    qint64 line = 0; ///< The offset of its start.
    qsizetype column = 0;

    auto operator<=>(const LogPlace &) const = default;
};

/// A log as rows of a given width, made only where they are asked for.
class LogRows
{
public:
    struct Line
    {
        StyledText styled;
        qint64 next = 0;
        QList<qsizetype> rowStarts;
    };

    LogFile &file() { return m_file; }
    void open(const LogSpan &span);
    /// Says whether the log has changed.
    bool refresh();
    void setWidth(int columns);

    Line lineAt(qint64 start);
    LogPlace first() const { return {m_file.begin()}; }
    /// The start of the last row.
    LogPlace last();
    LogPlace rowOf(LogPlace place);
    /// The column after the last one of that row.
    qsizetype endOf(LogPlace row);
    /// Stops at the first and at the last row.
    LogPlace moved(LogPlace row, int count);
    /// Unset if the range has more than `limit` bytes.
    std::optional<QString> textBetween(LogPlace from, LogPlace to, qint64 limit);

private:
    LogFile m_file;
    int m_columns = 80;
    QCache<qint64, Line> m_lines{4 << 20}; ///< The cost of one is its size.
};

} // namespace jobsmith
