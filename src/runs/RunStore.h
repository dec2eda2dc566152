#pragma once

#include "runs/Database.h"
#include "runs/Run.h"

namespace jobsmith {

/// The text that a run was submitted from, without its secret values.
struct RunSource
{
    QString format;
    QByteArray text;
};

/// The history of runs and the place of their files. Any number of processes may use it at once.
class RunStore
{
public:
    struct Changes
    {
        QList<Run> runs; ///< In the order of submission.
        qint64 revision = 0;
    };

    explicit RunStore(const QString &dataFolder);

    const QString &dataFolder() const { return m_dataFolder; }
    QString folderOf(const QString &runId) const;
    /// `task` is an index into the run's tasks.
    QString logPath(const QString &runId, qsizetype task) const;

    [[nodiscard]] Result<> add(const Run &run, const RunSource &source);
    /// A finished run stays as it is, so that a late observer cannot undo its end.
    [[nodiscard]] Result<> update(const Run &run);

    [[nodiscard]] Result<Run> find(const QString &runId);
    [[nodiscard]] Result<RunSource> source(const QString &runId);
    /// The runs that were added or updated after `revision`; with 0, all of them.
    [[nodiscard]] Result<Changes> changesSince(qint64 revision);

private:
    Result<Changes> select(const QString &condition, const QVariant &value);
    Result<> writeState(const Run &run);

    QString m_dataFolder;
    Database m_database;
};

} // namespace jobsmith
