#pragma once

#include "runs/Run.h"

namespace jobsmith {

// What the user is told of runs that have started or ended while they looked elsewhere.

struct Notice
{
    QString title;
    QString text;
    QString runId;  ///< The one to show when the user asks for more.
    QString thread; ///< A notice takes the place of the last one of its thread.
};

/// One for each start, success and failure. More than a few at once are summed up in one.
QList<Notice> noticesOf(QList<Run> news);
/// As in "1 failed (train), 2 succeeded (a, b)".
QString summaryOf(const QList<Run> &news);
/// The latest that has failed, or else the latest. There must be one.
const Run &mostNotableOf(const QList<Run> &news);

} // namespace jobsmith
