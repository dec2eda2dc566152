#pragma once

#include "targets/local/Setup.h"

namespace jobsmith::local {

/// Where the tasks of one run find each other. This base class stands for having nothing to set
/// up: the tasks share this computer's network, or each is alone. Tasks are numbered role by role.
class RunNetwork : public QObject
{
    Q_OBJECT

public:
    struct Description
    {
        Setup setup;
        QString runId;
        QString runFolder;
        QList<QStringList> hostNames; ///< Of each task; see Runtime::hostNames().
    };

    static RunNetwork *make(const Submission &submission, const QString &runId,
                            const QString &runFolder, QObject *parent);

    RunNetwork(Description description, QObject *parent);

    /// The functions below need it to have succeeded.
    virtual void start(const Callback<> &done);
    virtual QString addressOf(qsizetype task) const;
    /// Makes a task's `port` reachable at `hostPort` of this computer's loopback, for as long as
    /// `owner` lives. Yields the port that it can be reached at there, if any.
    virtual std::optional<quint16> publish(qsizetype task, quint16 port, quint16 hostPort,
                                           QObject *owner);
    virtual NetworkAccess accessFor(qsizetype task) const;

protected:
    const Description &description() const { return m_description; }

private:
    Description m_description;
};

} // namespace jobsmith::local
