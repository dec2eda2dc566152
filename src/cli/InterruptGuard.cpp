#include "cli/InterruptGuard.h"

#include "cli/Session.h"
#include "core/Tr.h"

#include <QSocketNotifier>

#include <csignal>
#include <sys/eventfd.h>
#include <unistd.h>

namespace jobsmith::cli {
namespace {

// A signal handler can reach nothing but globals.
volatile std::sig_atomic_t caughtSignal = 0;
int wakeUpHandle = -1;
int guardedOperations = 0;

void noteSignal(int number)
{
    caughtSignal = number;
    ::eventfd_write(wakeUpHandle, 1);
}

void setHandlers(void (*handler)(int))
{
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action = {};
        ::sigaction(number, nullptr, &action);
        if (action.sa_handler == SIG_IGN) // As under nohup.
            continue;
        action = {};
        action.sa_handler = handler;
        action.sa_flags = SA_RESETHAND;
        ::sigaction(number, &action, nullptr);
    }
}

} // namespace

void guardAgainstInterrupts(Operation &operation)
{
    if (wakeUpHandle < 0)
        wakeUpHandle = ::eventfd(0, EFD_CLOEXEC);
    ++guardedOperations;
    setHandlers(noteSignal);

    auto *notifier = new QSocketNotifier(wakeUpHandle, QSocketNotifier::Read, &operation);
    QObject::connect(notifier, &QSocketNotifier::activated, &operation, [notifier, &operation] {
        notifier->setEnabled(false);
        if (!operation.canCancel())
            Session::tell(Tr::tr(
                "The job is being sent, and is finished first. Ctrl+C again ends that too."));
        operation.cancel();
    });
    QObject::connect(&operation, &Operation::ended, notifier, [notifier] {
        notifier->setEnabled(false);
        if (--guardedOperations > 0)
            return;
        setHandlers(SIG_DFL);
        if (caughtSignal != 0)
            std::raise(caughtSignal);
    });
}

} // namespace jobsmith::cli
