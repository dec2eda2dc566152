#include "support/RealCluster.h"

#include "core/Text.h"
#include "support/Files.h"

#include <QProcess>

namespace jobsmith::test {

namespace cluster {

QByteArray whyNot(bool needsNode)
{
    const QByteArray reason = qgetenv("TEST_CLUSTER_PROBLEM");
    if (!qEnvironmentVariableIsEmpty("TEST_CLUSTER") && (!needsNode || reason.isEmpty()))
        return {};
    return reason.isEmpty() ? "No test cluster is running. Use: tools/with-cluster ./dev test"
                            : reason;
}

QString path(const QString &name)
{
    return qEnvironmentVariable("TEST_CLUSTER") + u'/' + name;
}

QByteArray server()
{
    return kubectl("config view -o jsonpath={.clusters[0].cluster.server}");
}

QByteArray kubectl(const QByteArray &arguments, const QByteArray &input)
{
    QProcess process;
    process.start(u"kubectl"_s, QStringList{u"--kubeconfig"_s, path(u"kubeconfig"_s),
                                            u"--cache-dir"_s, path(u"cache"_s)}
                                    + QString::fromUtf8(arguments).split(u' '));
    process.write(input);
    process.closeWriteChannel();
    if (!process.waitForFinished(120'000) || process.exitCode() != 0)
        qFatal("kubectl %s: %s", arguments.constData(), process.readAllStandardError().constData());
    return process.readAllStandardOutput();
}

Cli::Outcome addTo(const Cli &cli, const QByteArray &context, const QByteArrayList &options)
{
    return cli.run(QByteArrayList{"target", "add", "kube", "--kind", "kubernetes", "--kubeconfig",
                                  path(u"kubeconfig"_s).toUtf8(), "--context", context}
                   + options);
}

} // namespace cluster

} // namespace jobsmith::test
