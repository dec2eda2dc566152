#pragma once

#include "support/Cli.h"
#include "support/LoopbackServer.h"

#include <QJsonArray>
#include <QJsonObject>

namespace jobsmith::test {

/// The exchanges of one recording of a real Kubernetes cluster.
QJsonArray kubernetesRecording(const char *name);

/// An API server with Volcano's kinds that only stores what it is given, and can be told to fail.
/// Its one context has the namespace "team".
class FakeKube
{
public:
    using Interceptor = std::function<std::optional<Reply>(const Request &)>;

    FakeKube();

    /// Adds the target "kube", with `user` as the kubeconfig's user.
    Cli::Outcome addTo(const Cli &cli, const QByteArray &user = "{token: sesame}",
                       const QByteArrayList &options = {}) const;

    void put(const QJsonObject &object);
    /// Puts the last state of each object in a recording, and returns the name of its job.
    QByteArray replay(const char *recording);
    /// As in "jobs/name", in the order of their paths.
    QStringList names() const;

    void intercept(Interceptor interceptor) { m_interceptor = std::move(interceptor); }
    /// What it would answer without an interceptor.
    Reply answer(const Request &request);
    /// Those of that method whose path and query hold `part`.
    QList<Request> requests(const QByteArray &method, const QString &part) const;

private:
    Reply list(const Request &request) const;

    QTemporaryDir m_folder;
    LoopbackServer m_server;
    QString m_authority;
    Interceptor m_interceptor;
    QMap<QString, QJsonObject> m_objects; ///< By their paths.
};

QByteArray jsonLine(const QJsonObject &object);

} // namespace jobsmith::test
