#pragma once

#include "cli/Command.h"
#include "targets/Workspace.h"

namespace jobsmith::cli {

/// The error for arguments that make no sense together; it exits with Exit::Usage.
tl::unexpected<Error> misuse(const QString &message);

/// Text for one line of a terminal: control characters, which could drive it, become spaces.
QString oneLine(QString text);

/// One run of one command: its arguments, its output and its end. It is the context of the
/// command's callbacks.
class Session : public QObject
{
public:
    Session(Arguments arguments, Workspace &workspace);

    bool has(const QString &parameter) const { return m_arguments.contains(parameter); }
    QString value(const QString &parameter) const { return values(parameter).value(0); }
    QStringList values(const QString &parameter) const { return m_arguments[parameter]; }

    Workspace &workspace() const { return m_workspace; }
    /// The one that --target names, or the default.
    [[nodiscard]] Result<Target *> target() const;
    /// Finds the run that RUN names, brings it up to date and ends as `use` says.
    Result<Exit> withRun(const std::function<Result<Exit>(const Run &)> &use);

    /// Results go to stdout, and messages to stderr.
    void print(const QByteArray &bytes);
    void printLine(const QString &line) { print(line.toUtf8() + '\n'); }
    static void tell(const QString &message);

    /// Ends the program, unless the result is Exit::Later. Only the first end counts.
    void finish(const Result<Exit> &result);

private:
    Arguments m_arguments;
    Workspace &m_workspace;
    bool m_isFinished = false;
};

Parameter runParameter();
Parameter jsonParameter();
Parameter targetParameter(const QString &help);

} // namespace jobsmith::cli
