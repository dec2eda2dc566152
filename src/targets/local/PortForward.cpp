#include "targets/local/PortForward.h"

#include <QNetworkProxy>
#include <QSocketNotifier>

#include <csignal>
#include <fcntl.h>
#include <netinet/in.h>
#include <sched.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace jobsmith::local {
namespace {

/// A socket belongs to the namespace that it was made in. Entering a user namespace cannot be
/// undone, so a child makes it, in a table of handles that it shares with this process.
int socketIn(qint64 holder)
{
    const QByteArray folder = "/proc/" + QByteArray::number(holder) + "/ns/";
    const int user = ::open(QByteArray(folder + "user").constData(), O_RDONLY | O_CLOEXEC);
    const int handle = ::open(QByteArray(folder + "net").constData(), O_RDONLY | O_CLOEXEC);
    const auto child =
        pid_t(::syscall(SYS_clone, CLONE_FILES | SIGCHLD, nullptr, nullptr, nullptr, nullptr));
    if (child == 0) {
        const bool isInside =
            ::setns(user, CLONE_NEWUSER) == 0 && ::setns(handle, CLONE_NEWNET) == 0;
        const int made = isInside ? ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0) : -1;
        const bool isPlaced = made >= 0 && ::dup3(made, handle, O_CLOEXEC) >= 0;
        ::close(made);
        ::syscall(SYS_exit, isPlaced ? 0 : 1);
    }
    int status = -1;
    while (child > 0 && ::waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    ::close(user);
    if (status == 0)
        return handle;
    ::close(handle);
    return -1;
}

/// Both addresses are the namespace's own, so the answer comes at once unless a backlog is full.
int connectIn(qint64 holder, const QHostAddress &host, quint16 port)
{
    const int handle = socketIn(holder);
    const timeval limit{.tv_sec = 1};
    ::setsockopt(handle, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
    const sockaddr_in address{AF_INET, htons(port), {htonl(host.toIPv4Address())}};
    if (::connect(handle, reinterpret_cast<const sockaddr *>(&address), sizeof address) == 0)
        return handle;
    ::close(handle);
    return -1;
}

/// Copies between two sockets, which it owns. QTcpSocket cannot pass on that one side has finished
/// writing, which some protocols wait for.
class Relay : public QObject
{
public:
    Relay(int one, int other, QObject *parent)
        : QObject(parent)
        , m_directions{{{one, other}, {other, one}}}
    {
        for (Direction &direction : m_directions) {
            connect(&direction.readable, &QSocketNotifier::activated, this,
                    [&] { receive(direction); });
            connect(&direction.writable, &QSocketNotifier::activated, this,
                    [&] { send(direction); });
            direction.writable.setEnabled(false);
        }
    }

    ~Relay() override
    {
        for (Direction &direction : m_directions) {
            direction.readable.setEnabled(false);
            direction.writable.setEnabled(false);
        }
        for (const Direction &direction : m_directions)
            ::close(direction.from);
    }
    Q_DISABLE_COPY_MOVE(Relay)

private:
    struct Direction
    {
        int from;
        int to;
        QSocketNotifier readable{from, QSocketNotifier::Read};
        QSocketNotifier writable{to, QSocketNotifier::Write};
        QByteArray pending = {};
        bool hasEnded = false;
    };

    void receive(Direction &direction)
    {
        direction.pending.resize(64 << 10);
        const ssize_t size = ::recv(direction.from, direction.pending.data(),
                                    direction.pending.size(), MSG_DONTWAIT);
        direction.pending.resize(std::max<ssize_t>(size, 0));
        if (size > 0)
            send(direction);
        else if (size == 0 || errno != EAGAIN)
            end(direction);
    }

    void send(Direction &direction)
    {
        const ssize_t size = ::send(direction.to, direction.pending.constData(),
                                    direction.pending.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
        if (size < 0 && errno != EAGAIN)
            return end(direction);
        direction.pending.remove(0, std::max<ssize_t>(size, 0));
        direction.readable.setEnabled(direction.pending.isEmpty());
        direction.writable.setEnabled(!direction.pending.isEmpty());
    }

    void end(Direction &direction)
    {
        direction.hasEnded = true;
        direction.readable.setEnabled(false);
        direction.writable.setEnabled(false);
        ::shutdown(direction.to, SHUT_WR);
        if (std::ranges::all_of(m_directions, &Direction::hasEnded))
            deleteLater();
    }

    std::array<Direction, 2> m_directions;
};

} // namespace

PortForward::PortForward(qint64 holder, QString address, quint16 port, QObject *parent)
    : QTcpServer(parent)
    , m_holder(holder)
    , m_address(std::move(address))
    , m_port(port)
{
    setProxy(QNetworkProxy::NoProxy);
}

void PortForward::incomingConnection(qintptr near)
{
    int far = connectIn(m_holder, QHostAddress::LocalHost, m_port);
    if (const QHostAddress own(m_address); far < 0 && !own.isLoopback())
        far = connectIn(m_holder, own, m_port);
    if (far < 0)
        ::close(int(near));
    else
        new Relay(int(near), far, this);
}

} // namespace jobsmith::local
