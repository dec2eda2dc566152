#pragma once

// All JSON that commands print. Scripts depend on it: add fields, but change and remove none.

#include "analysis/Comparison.h"
#include "analysis/Diagnosis.h"
#include "job/Fit.h"
#include "runs/DiskUse.h"
#include "runs/EventStore.h"
#include "runs/Usage.h"
#include "storage/OutputSource.h"
#include "sweeps/SweepProgress.h"
#include "targets/Cluster.h"
#include "targets/Target.h"
#include "workflows/Prospects.h"

namespace jobsmith::cli {

/// What `validate` found in one file.
struct Findings
{
    QString file;
    QString format; ///< Empty if the file could not be read.
    QList<Diagnostic> diagnostics;
    std::optional<Fit> fit = {};

    bool isValid() const;
};

QByteArray toJson(const QList<Findings> &files);
QByteArray toJson(const QString &format, const QList<Job> &jobs);
QByteArray toJson(const Run &run, const CodeRecord &code, const QList<RunEvent> &warnings,
                  const std::optional<RunHistory> &history);
/// Each run gets those of its `values` that `columns` name.
QByteArray toJson(const QList<Run> &runs, const QStringList &columns,
                  const QHash<QString, JobValues> &values);
QByteArray toJson(const QList<Prospect> &prospects);
QByteArray toJson(const WatcherControl &watcher);
QByteArray toJson(const QList<TargetProfile> &targets);
QByteArray toJson(const Skus &skus);
QByteArray toJson(const Diagnosis &diagnosis, const std::optional<TaskStatus> &task);
QByteArray toJson(const QList<SweepProgress> &sweeps);
/// `ranking` has the best first.
QByteArray toJson(const SweepProgress &sweep, const QString &metric, const QList<Score> &ranking);
QByteArray toJson(const Usage &usage);
QByteArray toJson(const DiskUse &use, qint64 logCap);
QByteArray toJson(const QList<Output> &outputs);
QByteArray toJson(const QList<MachineType> &types, double hours, qint64 runs);

} // namespace jobsmith::cli
