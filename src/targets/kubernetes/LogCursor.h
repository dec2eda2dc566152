#pragma once

#include "logs/LogMirror.h"

#include <QDateTime>

namespace jobsmith::kubernetes {

/// A place in a container's log, which survives a broken connection.
///
/// The API has no offsets. It can put a time before each line and start at a whole second, so the
/// place is the time of the last line, and how much text with that time has been taken.
class LogCursor
{
public:
    /// `source` tells one container's log from another's. A mark of another starts at the top.
    LogCursor(const LogMirror::Mark &mark, QByteArray source);

    /// Where to ask from; unset for the whole log.
    QDateTime since() const;
    /// The new text in the next bytes of one reply, without the times.
    QByteArray take(const QByteArray &bytes);
    /// At the end of a reply that is whole.
    QByteArray finish();
    LogMirror::Mark mark() const;

private:
    QByteArray takeText(const QByteArray &text);
    QByteArray giveUpSearch();

    QByteArray m_source;
    QByteArray m_time; ///< Of the last line that was taken.
    qint64 m_taken = 0;
    bool m_isSearching; ///< The reply is still repeating what was taken.
    qint64 m_repeated = 0;
    QByteArray m_doubtful; ///< Later lines that came before the place was found.
    std::pair<QByteArray, qint64> m_doubtfulEnd; ///< The place after them.
    QByteArray m_lineTime;
    bool m_isInText = false;
};

} // namespace jobsmith::kubernetes
