#pragma once

#include "targets/local/RunNetwork.h"

namespace jobsmith::local {

/// Docker cannot join a namespace of ours, so it makes the network itself. Tasks find each other
/// there by name.
class DockerNetwork final : public RunNetwork
{
    Q_OBJECT

public:
    using RunNetwork::RunNetwork;
    ~DockerNetwork() override;

    void start(const Callback<> &done) override;
    QString addressOf(qsizetype task) const override;
    std::optional<quint16> publish(qsizetype task, quint16 port, quint16 hostPort,
                                   QObject *owner) override;
    NetworkAccess accessFor(qsizetype task) const override;

private:
    QString name() const;

    bool m_wasStarted = false;
    QMultiMap<qsizetype, QString> m_publications; ///< Docker's arguments, by task.
};

} // namespace jobsmith::local
