#pragma once

#include "targets/local/RunNetwork.h"

#include <QProcess>

namespace jobsmith::local {

/// The supervisor's end of network.sh, for the sandbox and for podman.
class NamespaceNetwork final : public RunNetwork
{
    Q_OBJECT

public:
    using RunNetwork::RunNetwork;
    ~NamespaceNetwork() override;

    static CommandLine command(const Setup &setup, const QStringList &addresses);

    void start(const Callback<> &done) override;
    QString addressOf(qsizetype task) const override;
    std::optional<quint16> publish(qsizetype task, quint16 port, quint16 hostPort,
                                   QObject *owner) override;
    NetworkAccess accessFor(qsizetype task) const override;

private:
    bool hasAddressPerTask() const;
    QString hostNameOf(qsizetype task) const;
    qint64 holderOf(qsizetype task) const;
    Result<> writeNameFiles();

    QProcess m_script;
    QList<qint64> m_holders; ///< The processes that keep the namespaces.
    QList<Mount> m_nameFiles;
};

} // namespace jobsmith::local
