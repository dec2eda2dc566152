#pragma once

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPointer>
#include <QProcessEnvironment>
#include <QTemporaryDir>

#include <optional>

namespace jobsmith::test {

/// The path of the built jobsmith-cli.
QString cliProgram();
bool lacksProgram(const char *program);
/// Whether this system lets bubblewrap make a sandbox.
bool sandboxWorks();

/// Runs the real jobsmith-cli in a temporary folder, with a data folder of its own.
/// Runs that are still going at the end are stopped.
class Cli
{
public:
    struct Outcome
    {
        int status = -1;
        QByteArray out;
        QByteArray err;

        QJsonDocument json() const { return QJsonDocument::fromJson(out); }
    };

    /// With `folder`, it works in that of another process's Cli.
    explicit Cli(const QString &folder = {});
    ~Cli();
    Q_DISABLE_COPY_MOVE(Cli)

    QString path(const QString &name) const { return m_folder.filePath(name); }
    QString home() const { return path(QStringLiteral("home")); }
    void setVariable(const char *name, const QString &value);
    /// Puts a shell script in front of any program of that name.
    void addProgram(const char *name, const QByteArray &script);
    /// Puts a program that prints `message` and fails in front of the real one.
    void breakProgram(const char *name, const QByteArray &message);

    Outcome run(const QByteArrayList &arguments, const QByteArray &input = {}) const;
    /// A bash script, in which jobsmith-cli is the built one.
    Outcome runShell(const QByteArray &script) const;

    /// Kills the command that run() is waiting for, if any.
    void kill() const;
    /// Returns the run's id, or nothing after printing why. Without options it is not isolated.
    QByteArray submit(const QByteArray &job,
                      const QByteArrayList &options = {"--isolation", "none"}) const;
    QJsonObject status(const QByteArray &runId) const;
    /// The status once the run has ended.
    QJsonObject wait(const QByteArray &runId) const;
    QByteArray log(const QByteArray &runId, const QByteArray &role = {}, int index = 0) const;

private:
    Outcome runProgram(const QString &program, const QByteArrayList &arguments,
                       const QByteArray &input) const;

    std::optional<QTemporaryDir> m_ownFolder;
    QDir m_folder;
    mutable QPointer<QProcess> m_running;
    QProcessEnvironment m_environment = QProcessEnvironment::systemEnvironment();
};

/// The ids of the processes whose command line holds `text`.
QList<qint64> processesWith(const QByteArray &text);

} // namespace jobsmith::test
