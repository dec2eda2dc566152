#include "targets/local/FreePorts.h"

#include "core/Tr.h"

#include <QRandomGenerator>

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <numeric>

namespace jobsmith::local {
namespace {

constexpr quint16 firstPort = 15000;
constexpr quint16 firstEphemeralPort = 32768;

} // namespace

bool isFreePort(quint16 port)
{
    const int socket = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (socket < 0)
        return false;
    const sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port)};
    const bool isBound =
        ::bind(socket, reinterpret_cast<const sockaddr *>(&address), sizeof address) == 0;
    ::close(socket);
    return isBound;
}

Result<QList<quint16>> findFreePorts(qsizetype count)
{
    // A random order keeps runs that start together apart.
    QList<quint16> candidates(firstEphemeralPort - firstPort);
    std::iota(candidates.begin(), candidates.end(), firstPort);
    std::shuffle(candidates.begin(), candidates.end(), *QRandomGenerator::global());

    QList<quint16> ports;
    while (ports.size() < count) {
        if (candidates.isEmpty())
            return fail("no-ports"_L1,
                        Tr::tr("This computer does not have %1 free ports.").arg(count));
        if (const quint16 port = candidates.takeLast(); isFreePort(port))
            ports.append(port);
    }
    return ports;
}

} // namespace jobsmith::local
