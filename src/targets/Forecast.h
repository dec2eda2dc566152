#pragma once

#include "formats/JobFile.h"

namespace jobsmith {

/// What a target would make of a job, as far as can be told at once and without asking a cluster.
struct Forecast
{
    QList<Diagnostic>
        problems;           ///< A warning for each setting that it drops, an error if it refuses.
    QString imageNote = {}; ///< Set if the job's images would not be used.

    void addLosses(const JobFile &file, const QString &target, const QList<Loss> &losses);
    void addRefusal(const JobFile &file, qsizetype jobIndex, const QString &target,
                    const Error &error);

    bool operator==(const Forecast &) const = default;
};

} // namespace jobsmith
