#pragma once

#include "runs/Database.h"
#include "runs/Run.h"
#include "runs/RunSource.h"

#include <QHash>

#include <QSet>
#include <QTemporaryDir>

namespace jobsmith {

/// A job that is about to go to a cluster. It is stored first, so that the job has its text and its
/// secrets even if the sender is killed before the answer comes.
struct PendingSend
{
    QString id; ///< Becomes that of the run.
    QString target;
    QString server;
    QString remoteId; ///< Empty if the cluster chooses it.
    RunSource source;
};

/// The history of runs and the place of their files. Any number of processes may use it at once.
class RunStore
{
public:
    struct Changes
    {
        QList<Run> runs; ///< In the order of submission.
        qint64 revision = 0;
        QStringList removed = {}; ///< The ids of the runs that have been taken out of the history.
    };

    explicit RunStore(const QString &dataFolder);

    const QString &dataFolder() const { return m_dataFolder; }
    QString folderOf(const QString &runId) const;
    /// `task` is an index into the run's tasks.
    QString logPath(const QString &runId, qsizetype task) const;
    QString logPath(const Run &run, const LogRef &log) const;
    /// From now on this store has the copy of that log in a folder in memory, which goes with it.
    [[nodiscard]] Result<> keepOffDisk(const Run &run, const LogRef &log);

    [[nodiscard]] Result<> add(const Run &run, const RunSource &source);
    /// A finished run stays as it is, so that a late observer cannot undo its end.
    [[nodiscard]] Result<> update(const Run &run);

    /// Adds or updates jobs as a cluster has reported them, and yields them with their ids.
    [[nodiscard]] Result<QList<Run>> mirror(const QList<Run> &seen,
                                            const std::optional<RunSource> &source = {});
    /// mirror() takes it up as soon as it is told of a job with that remote id.
    [[nodiscard]] Result<> putPending(const QList<PendingSend> &sends);
    [[nodiscard]] Result<> removePending(const QString &id);
    [[nodiscard]] Result<QList<PendingSend>> pendingOn(const QString &target);
    /// The origins of all runs and pending sends that have code or storage, by their ids.
    [[nodiscard]] Result<QHash<QString, Origin>> originsWithProject();
    /// Forgets a run and its text. Its folder is the caller's to remove.
    [[nodiscard]] Result<> remove(const QString &runId);

    [[nodiscard]] Result<> setNote(const QString &runId, const QString &note);
    [[nodiscard]] Result<> setStarred(const QString &runId, bool isStarred);

    /// A cache of the parameters and metrics of finished runs.
    std::optional<QMap<QString, QString>> rememberedValues(const QString &runId);
    void rememberValues(const QString &runId, const QMap<QString, QString> &values);

    enum class Mark {
        OutputsFetched, ///< All of them, after it had ended.
        Deleted,        ///< What Jobsmith had made for it is gone.
    };
    /// A mark that cannot be stored only makes a later deletion more careful.
    void mark(const QString &runId, Mark mark) const;
    bool hasMark(const QString &runId, Mark mark) const;

    /// The remote ids of the jobs that this history has sent there.
    [[nodiscard]] Result<QSet<QString>> sentTo(const QString &target);
    /// Makes way for a new job of that id, once the cluster has said that it knows none.
    [[nodiscard]] Result<> retire(const Run &namesake);
    /// Marks the jobs there of all other users as foreign, unless this history has sent them.
    [[nodiscard]] Result<> setOwner(const QString &target, const QString &server,
                                    const QString &user);

    [[nodiscard]] Result<Run> find(const QString &runId);
    [[nodiscard]] Result<QList<Run>> unfinishedOn(const QString &target,
                                                  const QStringList &exceptIds = {});
    /// Those of them that were submitted from here.
    [[nodiscard]] Result<QList<Run>> unfinishedSentTo(const QString &target);
    [[nodiscard]] Result<RunSource> source(const QString &runId);
    /// The runs that were added or updated after `revision`; with 0, all of them.
    [[nodiscard]] Result<Changes> changesSince(qint64 revision);
    /// The latest `count` runs and the unfinished ones, with the revision of the whole history.
    [[nodiscard]] Result<Changes> latest(int count);
    [[nodiscard]] Result<QList<Run>> withInName(const QString &part);
    [[nodiscard]] Result<QList<Run>>
    withRemoteIdPrefix(const QString &target, const QString &server, const QString &prefix);
    [[nodiscard]] Result<QList<Run>> ofSweep(const QString &sweepId);
    /// The user's runs that have started or ended since any window last took the news.
    [[nodiscard]] Result<QList<Run>> takeNews();
    /// The runs whose start or end has not yet become an event. That is apart from the news.
    [[nodiscard]] Result<QList<Run>> unreported();
    [[nodiscard]] Result<> markReported(const Run &run);
    /// The target of each run that was submitted from here and whose end has not been reported,
    /// with its server while it is unfinished.
    [[nodiscard]] Result<QList<std::pair<QString, QString>>> placesWithOpenRuns();

    /// What to tell the user, once, after a damaged history has been set aside.
    std::optional<QString> takeDamageNotice() const;

    /// For the other tables of the same file.
    Database &database() { return m_database; }
    /// For use inside a transaction. A run that has a source keeps that.
    [[nodiscard]] Result<> joinSweep(const QString &runId, const QString &sweepId,
                                     const RunSource &source);

private:
    using RunsByRemoteKey = QHash<QStringList, Run>;

    Result<> updateWhere(const QString &change, const QString &condition,
                         const QVariantList &values);
    Result<Changes> read(const QString &condition, const QVariantList &values);

    // These are for use inside a transaction.
    Result<Changes> select(const QString &condition, const QVariantList &values);
    Result<RunsByRemoteKey> selectCounterparts(const QList<Run> &seen);
    Result<Run> mirrorOne(Run seen, RunsByRemoteKey &known);
    Result<> reopen(const QString &runId);
    Result<Run> insertFromCluster(Run seen);
    Result<> insert(const Run &run);
    Result<> markAnnounced(const QString &runId);
    Result<> writeSource(const QString &runId, const RunSource &source,
                         QLatin1StringView ifThere = "REPLACE"_L1);
    Result<> writeState(const Run &run, const QString &condition = u"true"_s);

    QString m_dataFolder;
    Database m_database;
    std::optional<QTemporaryDir> m_passingFolder;
    QHash<QString, QString> m_passingLogs; ///< By the path that they would otherwise have.
};

} // namespace jobsmith
