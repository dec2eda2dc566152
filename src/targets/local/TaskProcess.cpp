#include "targets/local/TaskProcess.h"

#include "targets/local/Container.h"
#include "targets/local/Sandbox.h"

#include <QDir>
#include <QTimer>
#include <QUuid>

#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

using namespace std::chrono_literals;

namespace jobsmith::local {
namespace {

constexpr qsizetype tailSize = 16 << 10;
constexpr auto launcherPatience = 12s; // It takes twice its grace period at worst.
constexpr int signalledExitBase = 128;

QString shellQuoted(QString text)
{
    return u'\'' + text.replace(u'\'', uR"('\'')"_s) + u'\'';
}

QString hookArray(const QList<Hook> &hooks)
{
    QStringList items;
    for (const Hook &hook : hooks)
        items << (hook.mayFail ? u"may-fail"_s : u"must-succeed"_s) << shellQuoted(hook.script);
    return u'(' + items.join(u' ') + u')';
}

QString launcher()
{
    QFile file(u":/local/launcher.sh"_s);
    file.open(QIODevice::ReadOnly);
    return QString::fromUtf8(file.readAll());
}

/// A launcher that was killed could not end its task. No new process gets a session's id while
/// the session has members, so this cannot hit a stranger.
void killSession(pid_t session)
{
    for (const QString &id : QDir(u"/proc"_s).entryList({u"[0-9]*"_s}, QDir::Dirs)) {
        if (::getsid(id.toInt()) == session)
            ::kill(id.toInt(), SIGKILL);
    }
}

/// Runs between fork and exec.
void prepareChild()
{
    ::setsid();
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
    // Whoever submitted may have been ignoring these, and that is inherited.
    for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGPIPE})
        ::signal(signal, SIG_DFL);
}

} // namespace

TaskProcess::TaskProcess(Setup setup, TaskPlace place, QObject *parent)
    : QObject(parent)
    , m_setup(std::move(setup))
    , m_place(std::move(place))
    , m_readyMark(QUuid::createUuid().toByteArray())
{
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    m_process.setChildProcessModifier(prepareChild);
    m_process.setWorkingDirectory(m_place.workFolder);
    connect(&m_process, &QProcess::readyRead, this, &TaskProcess::readOutput);
    connect(&m_process, &QProcess::finished, this, &TaskProcess::handleEnd);
    connect(
        &m_process, &QProcess::errorOccurred, this,
        [this](QProcess::ProcessError error) {
            if (error != QProcess::FailedToStart)
                return;
            passOn(u"%1: %2\n"_s.arg(m_process.program(), m_process.errorString()).toUtf8());
            emit finished(std::nullopt);
        },
        Qt::QueuedConnection);
}

CommandLine TaskProcess::commandLine() const
{
    const QStringList arguments{u"-c"_s, launcher(), u"jobsmith-task"_s,
                                QString::fromLatin1(m_readyMark)};
    if (m_setup.isolation == Isolation::Container)
        return inContainer(m_setup.engine, m_place, arguments);
    if (m_setup.isolation == Isolation::Sandbox)
        return inSandbox(m_place, arguments);
    return {u"/bin/bash"_s, arguments};
}

void TaskProcess::start()
{
    QProcessEnvironment inherited = QProcessEnvironment::systemEnvironment();
    inherited.remove(u"JOBSMITH_TOKEN"_s);
    m_process.setProcessEnvironment(inherited);
    const CommandLine command = commandLine();
    m_process.start(command.program, command.arguments);
    m_session = pid_t(m_process.processId());
}

void TaskProcess::release(const QString &workFolderVariable)
{
    const Launch &launch = m_place.launch;
    // Python holds its output back when that goes to a pipe, and the log would seem stuck.
    QString definition = u"export PYTHONUNBUFFERED=1\n"_s;
    if (!workFolderVariable.isEmpty())
        definition += u"export %1=\"$PWD\"\n"_s.arg(workFolderVariable);
    for (const auto &[name, value] : launch.environment.asKeyValueRange())
        definition += u"variables+=(%1)\n"_s.arg(shellQuoted(name + u'=' + value));
    if (!launch.stopsAtErrors)
        definition += "script_options=()\n"_L1;
    definition += u"script=%1\npre_hooks=%2\npost_hooks=%3\n"_s.arg(
        shellQuoted(launch.script), hookArray(launch.preHooks), hookArray(launch.postHooks));
    m_isReleased = true;
    m_process.write(definition.toUtf8() + '\0');
}

void TaskProcess::stop()
{
    m_process.closeWriteChannel();
    // An engine that is still pulling the image does not read its input.
    QTimer::singleShot(m_isReady ? launcherPatience : 0s, this, &TaskProcess::kill);
}

void TaskProcess::kill()
{
    if (m_process.state() == QProcess::NotRunning)
        return;
    m_process.kill();
    if (m_setup.isolation == Isolation::Container) {
        const CommandLine removal = containerRemoval(m_setup.engine, m_place);
        QProcess::startDetached(removal.program, removal.arguments);
    }
}

void TaskProcess::readOutput()
{
    while (!m_isReady && m_process.canReadLine()) {
        const QByteArray line = m_process.readLine();
        m_isReady = line.endsWith(m_readyMark + '\n');
        passOn(m_isReady ? line.chopped(m_readyMark.size() + 1) : line);
        if (m_isReady)
            emit becameReady();
    }
    if (m_isReady)
        passOn(m_process.readAll());
}

void TaskProcess::passOn(const QByteArray &output)
{
    m_tail = (m_tail + output).right(tailSize);
    emit outputArrived(output);
}

void TaskProcess::handleEnd(int code, QProcess::ExitStatus status)
{
    if (status == QProcess::CrashExit && m_session > 0)
        killSession(m_session);
    passOn(m_process.readAll());
    if (!m_isReleased)
        emit finished(std::nullopt);
    else
        emit finished(status == QProcess::CrashExit ? signalledExitBase + code : code);
}

} // namespace jobsmith::local
