#pragma once

#include "core/Background.h"
#include "core/Result.h"

#include <QDateTime>

namespace jobsmith {

// What logs and fetched inputs take of the disk. Work folders and outputs are the user's, and are
// neither counted nor touched. These walk many folders, and belong on another thread than the
// window's.

struct DiskUse
{
    qint64 logBytes = 0;
    qint64 inputBytes = 0;
    qint64 freedBytes = 0; ///< By the clean-up that has just been made.
};

struct CleanUp
{
    /// The logs of finished runs are shortened, the oldest first, while all logs take more.
    qint64 logCap = std::numeric_limits<qint64>::max();
    QDateTime endedBefore = {}; ///< So are those of all runs that had ended by then.
    bool removesInputs = false; ///< Unless a run on this computer may still need them.

    /// What the user asks for by hand.
    static CleanUp ofAllOlderThan(int days, qint64 logCap)
    {
        return {logCap, QDateTime::currentDateTimeUtc().addDays(-days), true};
    }
};

/// With the default order, it only measures.
[[nodiscard]] Result<DiskUse> cleanUp(const QString &dataFolder, const CleanUp &order,
                                      const IsCancelled &isCancelled = neverCancelled);

QString inputCacheOf(const QString &dataFolder);

} // namespace jobsmith
