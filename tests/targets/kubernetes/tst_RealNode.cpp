#include "support/Checks.h"
#include "support/Files.h"
#include "support/RealCluster.h"
#include "support/SampleManifests.h"
#include "support/Suite.h"
#include "support/Tunnel.h"

#include <QJsonArray>
#include <QTimer>

using namespace jobsmith;

namespace cluster = test::cluster;

namespace {

/// No controller of Volcano runs here, so jobs go as Indexed Jobs.
const QByteArrayList withoutVolcano{"--scheduler", "default"};
const QByteArrayList toCluster{"--target", "kube"};

QString statesOf(const QJsonObject &run)
{
    QStringList states{run["state"_L1].toString() + u':'};
    for (const QJsonValue task : run["tasks"_L1].toArray())
        states << task["role"_L1].toString() + u'=' + task["state"_L1].toString();
    return states.join(u' ');
}

QByteArray workerLog(int index)
{
    return "worker " + QByteArray::number(index) + " got weights, shm 32\ntoken ****** of "
           + QByteArray::number(qstrlen(test::parameterServerSecret)) + '\n';
}

} // namespace

class TestRealNode : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        const QByteArray reason = cluster::whyNot(true);
        if (!reason.isEmpty())
            QSKIP(reason);
    }

    void anOpenPaiJobRunsTalksAndLogs()
    {
        const test::Cli cli;
        cluster::addTo(cli, "admin", withoutVolcano);
        const test::Cli::Outcome outcome =
            cli.run(QByteArrayList{"submit", "-", "--follow"} + toCluster,
                    test::parameterServerJob("Talks_1", "sleep 1"));
        QVERIFY2(outcome.status == 0, outcome.err);
        VERIFY_CONTAINS(outcome.err, "There is no gang start");
        VERIFY_CONTAINS(outcome.out, "[worker 1] worker 1 got weights");
        const QByteArray id = outcome.out.split('\n').first();
        QCOMPARE(statesOf(cli.status(id)),
                 u"succeeded: PS_1=stopped worker=succeeded worker=succeeded"_s);
        QVERIFY(!cluster::kubectl("get job talks-1 -o yaml").contains("canary"));

        QCOMPARE(cli.run({"delete", id}).status, 0);
        QCOMPARE(cluster::kubectl("get pods -l job-name=talks-1 -o name"), "");
        QTRY_VERIFY_WITH_TIMEOUT(
            !cluster::kubectl("get jobs,services,secrets -o name").contains("talks-1"), 30'000);
        QCOMPARE(cli.log(id, "PS_1"), "serving as PS_1\n");
        QCOMPARE(cli.log(id, "worker", 1), workerLog(1));
        QCOMPARE(cli.status(id)["state"_L1], u"succeeded"_s);
        QCOMPARE(test::filesHolding(cli.home(), "canary"), QStringList());
    }

    void aSweepRunsIsRankedAndItsFailureExplained()
    {
        const test::Cli cli;
        cluster::addTo(cli, "admin", withoutVolcano);
        const QByteArray text =
            test::parameterServerJob(
                "swept",
                "echo loss=<% $parameters.rate %>; test <% $parameters.rate %> = 1 || pyhton")
            + "parameters: {rate: 1}\n";
        const test::Cli::Outcome outcome = cli.run(
            QByteArrayList{"submit", "-", "--sweep", "rate=1,0", "--follow"} + toCluster, text);
        VERIFY_CONTAINS(outcome.err, "1 succeeded, 1 failed");
        const QByteArrayList ids = outcome.out.trimmed().split('\n');
        QCOMPARE(
            cli.run({"sweep", "status", ids[0], "--json"}).json()["best"_L1].toString().toUtf8(),
            ids[0]);
        QCOMPARE(cli.run({"diagnose", ids[1], "--json"}).json()["rule"_L1], u"command"_s);
        for (const QByteArray &id : ids)
            QCOMPARE(cli.run({"delete", id}).status, 0);
        QCOMPARE(cli.run({"metrics", ids[0]}).out, "{\"loss\":[1]}\n");
    }

    void aFailedWorkerFailsIt()
    {
        const test::Cli cli;
        cluster::addTo(cli, "user", withoutVolcano);
        const QJsonObject run = cli.wait(
            cli.submit(test::parameterServerJob(
                           "fails", "if ((PAI_TASK_INDEX == 1)); then exit 7; fi; sleep 600"),
                       toCluster));
        QCOMPARE(statesOf(run), u"failed: PS_1=stopped worker=stopped worker=failed"_s);
        QCOMPARE(run["exitCode"_L1], 7);
        QCOMPARE(run["message"_L1], u"Task worker 1 failed with exit code 7."_s);
    }

    void aListSavesTheLogsOfAJobThatHasEndedUnwatched()
    {
        const test::Cli cli;
        cluster::addTo(cli, "admin");
        const QByteArray id = cli.submit(test::batchJob("unwatched", "echo kept"), toCluster);
        cluster::kubectl("wait --for condition=Complete job/unwatched --timeout 90s");
        VERIFY_CONTAINS(cli.run({"list"}).out, "succeeded");
        cluster::kubectl("delete job unwatched --cascade=foreground");
        QCOMPARE(cli.log(id), "kept\n");
    }

    void stopSavesTheLogsFirst()
    {
        const test::Cli cli;
        cluster::addTo(cli, "user", withoutVolcano);
        const QByteArray id =
            cli.submit(test::parameterServerJob("stopped", "sleep 600"), toCluster);
        QTRY_COMPARE_WITH_TIMEOUT(
            cluster::kubectl("logs -n team -l job-name=stopped --ignore-errors").count("canary"), 2,
            90'000);
        VERIFY_CONTAINS(cli.run({"stop", id}).err, ": stopped.");
        QTRY_COMPARE_WITH_TIMEOUT(cluster::kubectl("get pods -n team -l job-name=stopped -o name"),
                                  "", 30'000);
        QCOMPARE(statesOf(cli.status(id)),
                 u"stopped: PS_1=stopped worker=stopped worker=stopped"_s);
        QCOMPARE(cli.log(id, "worker", 0), workerLog(0));
        QCOMPARE(cli.log(id, "worker", 1), workerLog(1));
        QCOMPARE(test::filesHolding(cli.home(), "canary"), QStringList());
    }

    void aLogIsWholeThoughItsConnectionKeepsBreaking()
    {
        const test::Cli cli;
        test::Tunnel proxy;
        test::writeFile(
            cli.path(u"config"_s),
            test::contentOf(cluster::path(u"kubeconfig"_s))
                .replace("    server:", "    proxy-url: " + proxy.address() + "\n    server:"));
        cli.run({"target", "add", "kube", "--kind", "kubernetes", "--kubeconfig", "config"});
        const QByteArray id =
            cli.submit(test::batchJob("chatty", "for i in {1..60}; do seq $((i * 50 - 49)) $((i * "
                                                "50)); sleep 0.1; done; printf end"),
                       toCluster);
        QTimer cuts;
        connect(&cuts, &QTimer::timeout, &proxy, &test::Tunnel::cutAll);
        cuts.start(1300);
        QByteArray expected;
        for (int line = 1; line <= 3000; ++line)
            expected += QByteArray::number(line) + '\n';
        QCOMPARE(cli.run({"logs", id, "--follow"}).out, expected + "end");
        QCOMPARE_GT(proxy.connections(), 12);
    }

    void aWaitingJobSaysWhy()
    {
        const test::Cli cli;
        cluster::addTo(cli, "user");
        const QList<std::pair<QByteArray, QString>> cases{
            {test::batchJob("no-image", "true").replace("test-shell", "missing"),
             u"The image localhost/missing:1 cannot be pulled"_s},
            {test::batchJob("no-secret", "true", "envFrom: [{secretRef: {name: keys}}]"),
             u"The Secret \"keys\" is missing"_s},
            {test::batchJob("no-mount", "true", "volumeMounts: [{name: v, mountPath: /v}]",
                            "volumes: [{name: v, secret: {secretName: files}}]"),
             u"The Secret \"files\" is missing"_s},
            {test::batchJob("no-node", "true", {}, "nodeSelector: {gpu: big}"),
             u"No node fits task main 0"_s},
            {test::batchJob("no-account", "true", {}, "serviceAccountName: nobody"),
             u"Its pods cannot be made"_s}};
        QByteArrayList ids;
        for (const auto &[text, reason] : cases)
            ids << cli.submit(text, toCluster);
        for (qsizetype index = 0; index < ids.size(); ++index) {
            TRY_CONTAINS(cli.status(ids[index])["message"_L1].toString(), cases[index].second);
            QCOMPARE(cli.status(ids[index])["state"_L1], u"waiting"_s);
            QCOMPARE(cli.run({"delete", ids[index]}).status, 0);
        }
    }

    void theVerdictComesFromTheNode()
    {
        const test::Cli cli;
        cluster::addTo(cli, "admin");
        const auto verdict = [&](const QByteArray &container, const QByteArray &pod = {}) {
            return cli
                .run(QByteArrayList{"validate", "-", "--json"} + toCluster,
                     test::batchJob("fit", "true", container, pod))
                .json()[0]["fit"_L1]["verdict"_L1]
                .toString();
        };
        QCOMPARE(
            verdict("resources: {requests: {cpu: 10m}}", "nodeSelector: {kubernetes.io/os: linux}"),
            u"fits-now"_s);
        QCOMPARE(verdict("resources: {limits: {nvidia.com/gpu: 1}}"), u"never-fits"_s);
        const QByteArray all =
            "resources: {requests: {cpu: "
            + cluster::kubectl("get node node -o jsonpath={.status.allocatable.cpu}") + "}}";
        const QByteArray id = cli.submit(test::batchJob("greedy", "sleep 600", all), toCluster);
        QTRY_COMPARE_WITH_TIMEOUT(verdict(all), u"must-wait"_s, 30'000);
        QCOMPARE(cli.run({"delete", id}).status, 0);
        QCOMPARE(cli.status(id)["state"_L1], u"stopped"_s);
    }

    void aVolcanoJobAndHelloWorldRunAsIndexedJobs()
    {
        const test::Cli cli;
        cluster::addTo(cli, "user", withoutVolcano);
        const QByteArray script = "echo $VC_TASK_INDEX $VC_B_NUM $(cat /etc/volcano/a.host)";
        const QByteArray volcano = cli.submit(
            test::volcanoJob(test::volcanoTask("a", 1, script) + test::volcanoTask("b", 2, script),
                             "plugins: {env: [], svc: []}")
                .replace("sample", "hosts"),
            toCluster);
        const QByteArray hello =
            cli.submit(cli.run({"template", "show", "hello-world-kubernetes"})
                           .out.replace("busybox:1.37", "localhost/test-shell:1")
                           .replace("hello-world", "hello"),
                       toCluster);
        QCOMPARE(statesOf(cli.wait(volcano)), u"succeeded: a=succeeded b=succeeded b=succeeded"_s);
        QCOMPARE(cli.log(volcano, "b", 1), "1 2 hosts-0.hosts\n");
        QCOMPARE(cli.run({"wait", hello}).status, 0);
        VERIFY_CONTAINS(cli.log(hello, "main", 1), "Hello from pod 1 on hello-1\nstep=1");
    }
};

JOBSMITH_TEST(TestRealNode)
#include "tst_RealNode.moc"
