#include "targets/TaskAccess.h"

#include "core/Shell.h"
#include "core/Text.h"

#include <QHostAddress>

namespace jobsmith {
namespace {

/// The address and the port come from a server, and go into a shell or a browser.
QUrl endpointOf(const TaskStatus &task, qint64 port)
{
    const QHostAddress address(task.address);
    if (task.state != RunState::Running || address.isNull() || !address.scopeId().isEmpty()
        || port < 1 || port > 65535)
        return {};
    QUrl url(u"http:"_s);
    url.setHost(address.toString());
    url.setPort(int(port));
    return url;
}

qint64 firstPortOf(const TaskStatus &task, const QString &label)
{
    return task.ports[label].section(u',', 0, 0).toLongLong();
}

} // namespace

QString sshCommand(const Job &job, const TaskStatus &task, const QList<SshKey> &ownKeys)
{
    const QUrl endpoint = endpointOf(task, firstPortOf(task, u"ssh"_s));
    if (!job.sshKey || endpoint.isEmpty())
        return {};
    const auto own = std::ranges::find_if(ownKeys, [&](const SshKey &key) {
        return job.sshKey->contains(key.publicKey.section(u' ', 0, 1));
    });
    return u"ssh %1-p %2 root@%3"_s.arg(
        own == ownKeys.end() ? QString() : u"-i %1 "_s.arg(shellWord(own->path)),
        QString::number(endpoint.port()), endpoint.host());
}

QUrl tensorBoardAddress(const Job &job, const Run &run)
{
    for (const TaskStatus &task : run.tasks) {
        const bool hasPlugin =
            job.tensorBoardPort && task.index == 0 && task.role == job.roles.value(0).name;
        if (QUrl url = endpointOf(task, hasPlugin ? *job.tensorBoardPort
                                                  : firstPortOf(task, u"tensorboard"_s));
            !url.isEmpty())
            return url;
    }
    return {};
}

} // namespace jobsmith
