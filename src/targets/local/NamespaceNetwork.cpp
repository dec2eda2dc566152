#include "targets/local/NamespaceNetwork.h"

#include "core/AtomicFile.h"
#include "settings/Folders.h"
#include "targets/local/PortForward.h"

#include <QFile>
#include <QSysInfo>

#include <unistd.h>

namespace jobsmith::local {
namespace {

/// Where network.sh has slirp4netns or pasta pass questions on to this computer's resolver.
constexpr auto nameServer = "198.19.254.3";

QByteArray systemFile(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QByteArray resolverSettings()
{
    QByteArrayList lines = systemFile(u"/etc/resolv.conf"_s).split('\n');
    lines.removeIf([](const QByteArray &line) { return line.startsWith("nameserver"); });
    return "nameserver "_ba + nameServer + '\n' + lines.join('\n');
}

} // namespace

NamespaceNetwork::~NamespaceNetwork()
{
    m_script.disconnect();
    m_script.closeWriteChannel();
    m_script.waitForFinished(1000);
}

CommandLine NamespaceNetwork::command(const Setup &setup, const QStringList &addresses)
{
    const CommandLine script{
        u"bash"_s,
        QStringList{u"-c"_s, localScript(u"network.sh"_s), u"jobsmith-network"_s} + addresses};
    // Without root, podman can only join namespaces that its own user namespace owns.
    if (setup.isolation == Isolation::Container && ::geteuid() != 0)
        return script.behind({setup.engine, u"unshare"_s});
    return script.behind({u"unshare"_s, u"--user"_s, u"--map-root-user"_s});
}

bool NamespaceNetwork::hasAddressPerTask() const
{
    return description().hostNames.size() > 1 && !description().hostNames.first().isEmpty();
}

QString NamespaceNetwork::addressOf(qsizetype task) const
{
    constexpr qsizetype first = 10;
    return hasAddressPerTask()
               ? u"198.19.%1.%2"_s.arg((first + task) / 256).arg((first + task) % 256)
               : RunNetwork::addressOf(task);
}

QString NamespaceNetwork::hostNameOf(qsizetype task) const
{
    return description().hostNames[task].value(0, QSysInfo::machineHostName());
}

qint64 NamespaceNetwork::holderOf(qsizetype task) const
{
    return m_holders.value(hasAddressPerTask() ? task : 0);
}

void NamespaceNetwork::start(const Callback<> &done)
{
    QStringList addresses;
    while (hasAddressPerTask() && addresses.size() < description().hostNames.size())
        addresses << addressOf(addresses.size());

    const auto finish = [this, done](const Result<> &outcome) {
        m_script.disconnect(this);
        done(outcome);
    };
    const auto giveUp = [this, finish] {
        finish(fail("network"_L1,
                    tr("The run's network cannot be made: %1")
                        .arg(QString::fromUtf8(m_script.readAllStandardError()).simplified())));
    };
    connect(&m_script, &QProcess::finished, this, giveUp);
    connect(&m_script, &QProcess::errorOccurred, this, giveUp);
    connect(&m_script, &QProcess::readyReadStandardOutput, this, [this, finish] {
        while (m_script.canReadLine()) {
            const QByteArrayList words = m_script.readLine().trimmed().split(' ');
            if (words.first() == "ready")
                return finish(writeNameFiles());
            if (words.first() == "namespace")
                m_holders << words.last().toLongLong();
        }
    });
    const CommandLine script = command(description().setup, addresses);
    m_script.start(script.program, script.arguments);
}

Result<> NamespaceNetwork::writeNameFiles()
{
    QStringList hosts{u"127.0.0.1 localhost"_s};
    for (qsizetype task = 0; task < description().hostNames.size(); ++task) {
        const QStringList &names = description().hostNames[task];
        hosts << addressOf(task) + u' '
                     + (names.isEmpty() ? hostNameOf(task) : names.join(u' ').simplified());
    }
    hosts.removeDuplicates();

    const QString folder = description().runFolder + "/mounts/network"_L1;
    Result<> written = makePrivateFolder(folder);
    for (const auto &[name, content] :
         {std::pair<QString, QByteArray>(u"hosts"_s, hosts.join(u'\n').toUtf8() + '\n'
                                                         + systemFile(u"/etc/hosts"_s)),
          {u"resolv.conf"_s, resolverSettings()}}) {
        const Mount &mount =
            m_nameFiles.emplace_back(Mount{folder + u'/' + name, "/etc/"_L1 + name, true});
        if (written)
            written = writeAtomically(mount.source, content);
        QFile::setPermissions(mount.source, QFile::ReadOwner | QFile::ReadGroup | QFile::ReadOther);
    }
    return written;
}

std::optional<quint16> NamespaceNetwork::publish(qsizetype task, quint16 port, quint16 hostPort,
                                                 QObject *owner)
{
    auto *forward = new PortForward(holderOf(task), addressOf(task), port, owner);
    return forward->listen(QHostAddress::LocalHost, hostPort) ? std::optional(hostPort)
                                                              : std::nullopt;
}

NetworkAccess NamespaceNetwork::accessFor(qsizetype task) const
{
    const QString holder = QString::number(holderOf(task));
    if (description().setup.isolation == Isolation::Container)
        return {
            {},
            {u"--network=ns:/proc/%1/ns/net"_s.arg(holder), "--hostname="_L1 + hostNameOf(task)},
            m_nameFiles};
    // In the network's user namespace the user is root, which the sandbox undoes.
    return {
        {u"nsenter"_s, u"--target"_s, holder, u"--user"_s, u"--net"_s, u"--preserve-credentials"_s},
        {u"--share-net"_s, u"--unshare-user"_s, u"--uid"_s, QString::number(::getuid()), u"--gid"_s,
         QString::number(::getgid()), u"--hostname"_s, hostNameOf(task)},
        m_nameFiles};
}

} // namespace jobsmith::local
