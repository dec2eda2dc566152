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

} // namespace

bool isInteractive()
{
    return ::isatty(STDIN_FILENO) && ::isatty(STDERR_FILENO);
}

QString ask(const QString &question)
{
    if (isInteractive())
        std::cerr << oneLine(question).toStdString() << ' ';
    std::string line;
    std::getline(std::cin, line);
    if (line.ends_with('\r'))
        line.pop_back();
    return toQString(line);
}

QString askSecretly(const QString &question)
{
    const auto usual = ::signal(SIGINT, leaveWithEcho);
    setEcho(false);
    QString answer = ask(question);
    setEcho(true);
    ::signal(SIGINT, usual);
    return answer;
}

bool askYesOrNo(const QString &question)
{
    return isInteractive()
           && ask(Tr::tr("%1 [y/N]").arg(question)).trimmed().startsWith(u'y', Qt::CaseInsensitive);
}

} // namespace jobsmith::cli
