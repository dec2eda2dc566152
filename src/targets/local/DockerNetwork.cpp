#include "targets/local/DockerNetwork.h"

#include "core/Program.h"

#include <QProcess>

namespace jobsmith::local {

DockerNetwork::~DockerNetwork()
{
    if (m_wasStarted)
        QProcess::startDetached(description().setup.engine, {u"network"_s, u"rm"_s, name()});
}

QString DockerNetwork::name() const
{
    return "jobsmith-"_L1 + description().runId;
}

void DockerNetwork::start(const Callback<> &done)
{
    m_wasStarted = true;
    Program{description().setup.engine, {u"network"_s, u"create"_s, name()}}.run(
        this, [done](const Program::Outcome &outcome) {
            done(
                outcome.exitCode == 0
                    ? Result<>()
                    : fail("network"_L1, tr("The run's network cannot be made: %1")
                                             .arg(QString::fromUtf8(outcome.errors).simplified())));
        });
}

QString DockerNetwork::addressOf(qsizetype task) const
{
    return description().hostNames[task].value(0, u"task-%1"_s.arg(task));
}

std::optional<quint16> DockerNetwork::publish(qsizetype task, quint16 port, quint16 hostPort,
                                              QObject *owner)
{
    const auto added =
        m_publications.insert(task, u"--publish=127.0.0.1:%1:%2"_s.arg(hostPort).arg(port));
    connect(owner, &QObject::destroyed, this,
            [this, task, argument = *added] { m_publications.remove(task, argument); });
    return hostPort;
}

NetworkAccess DockerNetwork::accessFor(qsizetype task) const
{
    QStringList arguments{"--network="_L1 + name(), "--hostname="_L1 + addressOf(task)};
    for (const QString &alias : QStringList{addressOf(task)} + description().hostNames[task].mid(1))
        arguments << "--network-alias="_L1 + alias;
    return {.arguments = arguments + m_publications.values(task)};
}

} // namespace jobsmith::local
