#pragma once

#include "runs/RunStore.h"

#include <QHash>
#include <QTimer>

namespace jobsmith {

/// Tells of changes to the run history, whichever process made them.
class RunTracker : public QObject
{
    Q_OBJECT

public:
    /// Brings an unfinished run on this computer up to date. Clusters are asked far less often.
    using Refresher = std::function<void(const Run &)>;

    RunTracker(RunStore &store, Refresher refresh, QObject *parent = nullptr);

    /// Looks now, and from then on at intervals. The first look reports every run.
    void poll();

signals:
    void runsChanged(const QList<jobsmith::Run> &runs);
    /// The history could not be read, or, with an empty message, can be read again.
    void problemChanged(const QString &message);

private:
    RunStore &m_store;
    Refresher m_refresh;
    QTimer m_timer;
    qint64 m_revision = 0;
    QHash<QString, Run> m_unfinished;
    QString m_problem;
};

} // namespace jobsmith
