#pragma once

#include "core/Result.h"
#include "job/Job.h"

#include <QMap>

namespace jobsmith {

using Environment = QMap<QString, QString>;

struct PortNumbers
{
    QString label;
    QStringList numbers;
};

/// Where one task of a job can be reached. For another cluster, its texts may have deferred values.
struct TaskAddress
{
    qsizetype role = 0;
    qint64 index = 0; ///< Within the role.
    QString host;
    QList<PortNumbers> ports;

    /// The first of that label; empty if there is none.
    QString port(QLatin1StringView label) const;
};

/// What a task can learn about the attempt that it is part of.
struct TaskContext
{
    QString user;
    QList<TaskAddress> tasks; ///< All of them, role by role.
    TaskAddress self = {};
    int jobAttempt = 0;
    int taskAttempt = 0;
    /// Set for another cluster, whose tasks find their index in this variable. `self` then stands
    /// for any task of its role, and secrets become deferred values.
    QString indexVariable = {};
    /// The other cluster takes the task's own variables and mounts as they are written.
    bool keepsPod = false;
    bool keepsParameters =
        false; ///< The other format has them too, so they become deferred values.
    bool hasSharedVariables = false; ///< Those of Runtime::sharedVariables() are set elsewhere.
    QString rootFolder = {};         ///< Goes before fixed paths, where those cannot be mounted.
    QString runId = {};

    bool isForConversion() const { return !indexVariable.isEmpty(); }
    /// The task's index within its role.
    QString index(qint64 plus = 0) const;
};

struct RegistryLogin
{
    QString server;
    QString user;
    QString password;

    bool operator==(const RegistryLogin &) const = default;
};

/// A file that a task finds when it starts.
struct LaunchFile
{
    static constexpr int usualMode = 0644;

    QString content;
    std::optional<int> mode = {}; ///< Unset for one that the task may do anything with.
    bool isSecret = false;        ///< It must not be written to this computer's disk.
    bool keepsNeighbours = false; ///< It goes into a folder of the image, rather than a new one.
};

/// All that it takes to start one task. It holds secret values, so it must not be stored.
struct Launch
{
    Environment environment;
    QString script;
    QList<Hook> preHooks = {};
    QList<Hook> postHooks = {};
    QString shell = QStringLiteral("bash"); ///< Empty if any will do.
    bool stopsAtErrors = false;             ///< As with `set -euo pipefail`.
    bool awaitsPeers = false;  ///< It takes for granted that every host of the job can be found.
    QString workFolder = {};   ///< Where the script starts, if it matters.
    QString codeFolder = {};   ///< The scratch folder that gets the job's code, if any.
    QString outputFolder = {}; ///< The one that is kept with the run, if any.
    QMap<QString, QString> downloads = {}; ///< Addresses, by the paths that they are wanted at.
    bool ignoresCache = false;
    QMap<QString, QString> parameters = {}; ///< The values of those that are deferred values.
    QMap<QString, LaunchFile> files = {};   ///< By their absolute paths.
    QStringList readOnlyFolders = {};       ///< Among those of the files.
    QStringList scratchFolders = {};
    QMap<QString, QString> secrets =
        {}; ///< By the keys of their deferred values; masked if unknown.
    std::optional<RegistryLogin> login = {};
    QMap<QString, quint16> fixedPorts = {}; ///< Those that it says it listens on, by label.
    Notes notes = {};                       ///< Where this departs from the format's own cluster.

    /// The folders of its files, and its scratch folders, each before those within it.
    QStringList folders() const;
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

/// What a format's own cluster does around a task, so that it can be done elsewhere: on this
/// computer, or in a job of another format. Each belongs to one parsed file.
class Runtime
{
public:
    virtual ~Runtime() = default;

    /// The ports that must be found for each task of `role`, those that it did not ask for
    /// included.
    virtual QList<Port> ports(const Role &role) const = 0;
    /// Fails for a task that only the format's own cluster can start.
    [[nodiscard]] virtual Result<Launch> launch(const Job &job,
                                                const TaskContext &context) const = 0;
    /// Those variables of a launch that are the same for all tasks and grow with their number.
    virtual Environment sharedVariables(const Job &job, const TaskContext &context) const;
    /// The names by which other tasks find one, its host name first. Without any, tasks share
    /// their machine's address and are given free ports.
    virtual QStringList hostNames(const Job &job, const TaskAddress &task) const;
    /// The variables that the tasks of a role will get. A large job has those of its first tasks
    /// only.
    virtual QList<Variable> variables(const Job &job, qsizetype role,
                                      const QString &user) const = 0;
    /// The prefix of most of the variables' names, as in "PAI".
    virtual QString variablePrefix() const = 0;
    /// The variable that holds the starting folder, which only a running task knows; may be empty.
    virtual QString workFolderVariable() const = 0;
    /// The spellings in which the value of a secret may reach a task, and so its log.
    virtual QByteArrayList secretSpellings() const = 0;
    virtual FailureClass classify(int exitCode, const QString &logTail) const = 0;

    /// The first tasks of a job, with their port labels but no addresses or numbers.
    TaskContext foreseenContext(const Job &job, qsizetype role, const QString &user) const;
};

} // namespace jobsmith
