#include "targets/local/RunNetwork.h"

#include "targets/local/DockerNetwork.h"
#include "targets/local/NamespaceNetwork.h"

namespace jobsmith::local {

RunNetwork *RunNetwork::make(const Submission &submission, const QString &runId,
                             const QString &runFolder, QObject *parent)
{
    Description description{Setup::fromOptions(submission.options), runId, runFolder};
    const Job &job = submission.job();
    const JobFile &file = submission.file;
    for (qsizetype role = 0; role < job.roles.size(); ++role) {
        for (qint64 index = 0; index < job.roles[role].taskCount(); ++index)
            description.hostNames << file.runtime().hostNames(job, {role, index});
    }
    if (description.setup.network == Network::Shared
        || description.setup.network == Network::OnePerTask)
        return new RunNetwork(description, parent);
    if (description.setup.engine == "docker"_L1)
        return new DockerNetwork(description, parent);
    return new NamespaceNetwork(description, parent);
}

RunNetwork::RunNetwork(Description description, QObject *parent)
    : QObject(parent)
    , m_description(std::move(description))
{
}

void RunNetwork::start(const Callback<> &done)
{
    done({});
}

QString RunNetwork::addressOf(qsizetype /*task*/) const
{
    return u"127.0.0.1"_s;
}

std::optional<quint16> RunNetwork::publish(qsizetype /*task*/, quint16 port, quint16 /*hostPort*/,
                                           QObject * /*owner*/)
{
    return m_description.setup.network == Network::Shared ? std::optional(port) : std::nullopt;
}

NetworkAccess RunNetwork::accessFor(qsizetype /*task*/) const
{
    if (m_description.setup.isolation == Isolation::Container)
        return {.arguments = {u"--network=none"_s}};
    return {};
}

} // namespace jobsmith::local
