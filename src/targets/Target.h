#pragma once

#include "formats/Conversion.h"
#include "formats/JobFile.h"
#include "job/Capacity.h"
#include "job/Fit.h"
#include "net/Backoff.h"
#include "runs/Run.h"
#include "runs/RunSource.h"
#include "targets/Forecast.h"
#include "targets/Submission.h"

#include <QMap>
#include <QObject>

namespace jobsmith {

class Account;
class Operation;
class Vault;

/// Something that a target lets the user choose for each submission. Left empty, the target
/// decides.
struct TargetOption
{
    struct Choice
    {
        QString value;
        QString label;
    };

    QString name; ///< The CLI's flag, without its dashes.
    QString label;
    QString help;
    QString whenEmpty;          ///< Says what the target does then.
    QList<Choice> choices = {}; ///< Without any, the value is a folder.
};

/// A file that a run has written for its user.
struct Output
{
    QString name; ///< A relative path. Bytes that are not UTF-8 are spelt as in "caf%E9".
    qint64 bytes = 0;
    QString id = {};
    QByteArray rawName = {}; ///< The name as the task wrote it, where that is not UTF-8.
    QByteArray link = {};    ///< For a link to another output: where it leads, from its own folder.
    QString whyLeftOut = {}; ///< Set if it cannot be opened or downloaded.

    QByteArray pathBytes() const { return rawName.isEmpty() ? name.toUtf8() : rawName; }
};

constexpr auto nameTakenCode = "name-taken"_L1;
/// A job was sent, and may or may not have arrived.
constexpr auto unconfirmedCode = "unconfirmed"_L1;

constexpr auto inputMissingCode = "input-missing"_L1;

/// A place where jobs run. It lives on the main thread, and never blocks it. A callback may be
/// called before the function returns.
class Target : public QObject
{
    Q_OBJECT

public:
    /// Which inputs it can give to a job.
    enum class InputReach { Http, HttpAndFiles, AnyAddress };

    /// `vault` must outlive it.
    explicit Target(Vault &vault);

    virtual QString id() const = 0;
    virtual QString displayName() const = 0;
    virtual QLatin1StringView iconName() const { return "cluster"_L1; }
    virtual QList<TargetOption> options() const = 0;
    virtual QString helloWorldTemplate() const = 0;
    /// Whose name its jobs run under; empty if that is not known.
    virtual QString user() = 0;

    /// Null for a target that needs no sign-in.
    virtual Account *accountIfAny() { return nullptr; }
    /// Whether it refuses a job with the name of another.
    virtual bool needsNewNames() const { return false; }
    /// The least time between the runs of a sweep.
    virtual std::chrono::milliseconds pauseBetweenSubmits() const { return {}; }

    /// The capacity as the target last reported it.
    const Capacity &capacity() const { return m_capacity; }
    /// A failure also shows in the capacity, whose figures stay.
    virtual void refreshCapacity(QObject *context, const Callback<> &done) = 0;
    /// Yields `name`, or the next one after it that a job can still have.
    virtual void findFreeName(const QString &name, QObject *context, const Callback<QString> &done);

    virtual InputReach inputReach() const { return InputReach::Http; }
    /// Whether a job must say how many cores and how much memory each task has.
    virtual bool needsTaskSizes() const { return false; }
    /// The inputs that the job needs, and that have no address which this target can use.
    QList<JobInput> missingInputs(const Submission &submission) const;

    /// For a job that is being typed. One with errors has none.
    void forecast(const Submission &submission, QObject *context,
                  const std::function<void(const Forecast &)> &done);
    /// The verdict on a file, which is never better than unknown while that has errors.
    Fit fitOf(const JobFile &file, qsizetype jobIndex) const;

    /// Changes nothing anywhere. A file with errors is refused. Secrets that the keychain keeps
    /// are filled in.
    void plan(const Submission &submission, QObject *context, const Callback<Plan> &done);
    /// Yields the id of a run that is in the history by then. `operation` passes its point of no
    /// return before anything is made that cancelling would not undo.
    virtual void submit(const Plan &plan, Operation &operation, const Callback<QString> &done) = 0;
    /// After an interruption: yields the id of the run that was submitted with `ticket`, or nothing
    /// if there is none. Of its title, only the end that no other run has is needed.
    virtual void findSubmitted(const SweepTicket &ticket, QObject *context,
                               const Callback<std::optional<QString>> &done) = 0;
    /// Brings the history of a run up to date.
    virtual void refresh(const Run &run, QObject *context, const Callback<> &done) = 0;
    /// Asks a run to stop; its state tells when it has. Repeating is safe.
    virtual void stop(const Run &run, QObject *context, const Callback<> &done) = 0;

    /// Brings the stored copy of a log up to date, where there is anything to copy.
    virtual void fetchLog(const Run &run, const LogRef &log, QObject *context,
                          const Callback<> &done);
    virtual void listOutputs(const Run &run, QObject *context, const Callback<QList<Output>> &done);
    /// Yields the path of the file on this computer.
    virtual void fetchOutput(const Run &run, const Output &output, QObject *context,
                             const Callback<QString> &done);

    /// How often it may be asked about one run: after a change, and at the slowest.
    virtual net::Backoff pace() const = 0;

signals:
    void capacityChanged();

protected:
    void setCapacity(const Capacity &capacity);
    /// The job as `format` has it: the file itself, or a conversion that lacks nothing.
    [[nodiscard]] Result<Conversion> inFormat(const Submission &submission, const Format &format);
    virtual void forecastValidJob(const Submission &submission, QObject *context,
                                  const std::function<void(const Forecast &)> &done) = 0;
    virtual void planValidJob(const Submission &submission, QObject *context,
                              const Callback<Plan> &done) = 0;

private:
    Result<> checkInputs(const Submission &submission) const;

    Vault &m_vault;
    Capacity m_capacity;
};

} // namespace jobsmith
