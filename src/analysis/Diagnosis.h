#pragma once

#include "runs/Attempts.h"

namespace jobsmith {

/// Why a run has failed, as far as the rules of resources/failures.json can tell.
struct Diagnosis
{
    QString rule = {}; ///< Empty if none has matched; then so are the next three.
    QString title = {};
    QString remedy = {};
    QString quote = {};              ///< What the rule has matched.
    std::optional<qint64> line = {}; ///< Its offset in the log. Unset if the target has said it.
    QStringList lastLines = {};

    /// `verdict` is what the target says of the run. Only the end of the log is read.
    static Diagnosis of(const QString &verdict, const LogSpan &log);
    /// From what is stored of the task that failed first. Empty unless the run has failed.
    static Diagnosis of(const RunStore &store, const Run &run);

    bool operator==(const Diagnosis &) const = default;
};

/// The index of the task that failed first, or else 0.
qsizetype taskToBlame(const Run &run);
/// The latest log of that task, if the run has tasks.
QList<LogRef> logToBlame(const Run &run);

} // namespace jobsmith
