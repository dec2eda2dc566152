#include "cli/Terminal.h"

#include "cli/Session.h"
#include "core/Tr.h"

#include <csignal>
#include <iostream>
#include <termios.h>
#include <unistd.h>

namespace jobsmith::cli {
namespace {

void setEcho(bool isOn)
{
    termios mode = {};
    if (::tcgetattr(STDIN_FILENO, &mode) != 0)
        return;
    mode.c_lflag = isOn ? mode.c_lflag | ECHO : (mode.c_lflag & ~ECHO) | ECHONL;
    ::tcsetattr(STDIN_FILENO, TCSANOW, &mode);
}

void leaveWithEcho(int signal)
{
    setEcho(true);
    ::signal(signal, SIG_DFL);
    ::raise(signal);
}

/// Ctrl+C at a question ends the program at once, whoever else was waiting for that signal.
QString readAnswer(const QString &question, void (*onInterrupt)(int))
{
    struct sigaction usual = {};
    ::sigaction(SIGINT, nullptr, &usual);
    if (usual.sa_handler != SIG_IGN)
        ::signal(SIGINT, onInterrupt);
    if (isInteractive())
        std::cerr << oneLine(question).toStdString() << ' ';
    std::string line;
    std::getline(std::cin, line);
    ::sigaction(SIGINT, &usual, nullptr);
    if (line.ends_with('\r'))
        line.pop_back();
    return toQString(line);
}

} // namespace

bool isInteractive()
{
    return ::isatty(STDIN_FILENO) && ::isatty(STDERR_FILENO);
}

QString ask(const QString &question)
{
    return readAnswer(question, SIG_DFL);
}

QString askSecretly(const QString &question)
{
    setEcho(false);
    QString answer = readAnswer(question, leaveWithEcho);
    setEcho(true);
    return answer;
}

bool askYesOrNo(const QString &question)
{
    return isInteractive()
           && ask(Tr::tr("%1 [y/N]").arg(question)).trimmed().startsWith(u'y', Qt::CaseInsensitive);
}

} // namespace jobsmith::cli
