#pragma once

#include <QDateTime>

namespace jobsmith {

/// In the user's time zone, to the second; empty for a time that is not set.
inline QString timeText(const QDateTime &time)
{
    return time.toLocalTime().toString(u"yyyy-MM-dd HH:mm:ss");
}

} // namespace jobsmith
