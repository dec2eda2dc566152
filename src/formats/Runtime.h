#pragma once

#include "job/Job.h"
#include "yaml/Tree.h"

#include <QMap>

namespace jobsmith {

using Environment = QMap<QString, QString>;

struct PortNumbers
{
    QString label;
    QList<quint16> numbers;
};

/// Where one task of a job can be reached.
struct TaskAddress
{
    qsizetype role = 0;
    qint64 index = 0; ///< Within the role.
    QString host;
    QList<PortNumbers> ports;
};

/// What a task can learn about the attempt that it is part of.
struct TaskContext
{
    QString user;
    QList<TaskAddress> tasks; ///< All of them, role by role.
    qsizetype self = 0;
    int jobAttempt = 0;
    int taskAttempt = 0;
};

/// A variable of a task, as far as it is known before the job starts.
struct Variable
{
    QString name;
    QString meaning;
    std::optional<QString> value;

    QString describe() const { return value ? meaning + u'\n' + name + u'=' + *value : meaning; }
};

enum class FailureClass {
    Permanent, ///< Trying again is of no use.
    Transient, ///< Not the job's fault, so tried again without using up its retries.
    Unknown,   ///< Tried again as often as the job allows.
};

/// What a format's own cluster does around a task, so that it can be rehearsed elsewhere.
class Runtime
{
public:
    virtual ~Runtime() = default;

    /// The ports that each task of `role` gets, those that it did not ask for included.
    virtual QList<Port> ports(const Role &role) const = 0;
    virtual Environment environment(const Job &job, const TaskContext &context) const = 0;
    /// Those that the tasks of a role will get. A large job has those of its first tasks only.
    virtual QList<Variable> variables(const Job &job, qsizetype role,
                                      const QString &user) const = 0;
    /// The variable that holds the starting folder, which only a running task knows.
    virtual QString workFolderVariable() const = 0;
    /// `role` as its tasks run it. The result holds secret values, so it must not be stored.
    virtual Role withSecrets(Role role, const yaml::Tree &tree) const = 0;
    /// The spellings in which the value of a secret may reach a task, and so its log.
    virtual QByteArrayList secretSpellings(const yaml::Tree &tree) const = 0;
    virtual FailureClass classify(int exitCode, const QString &logTail) const = 0;
};

} // namespace jobsmith
