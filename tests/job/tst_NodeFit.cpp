#include "formats/JobFile.h"
#include "job/Fit.h"
#include "support/Checks.h"
#include "support/SampleJobs.h"
#include "support/SampleManifests.h"
#include "support/Suite.h"

#include <QJsonObject>

using namespace jobsmith;

namespace {

ClusterNode node(double gpus, double usedGpus, const QString &zone, const QList<Taint> &taints = {})
{
    return {{{u"zone"_s, zone}},
            taints,
            {{u"cpu"_s, 16}, {u"memory"_s, 0x1p36}, {u"pods"_s, 110}, {usualAccelerator, gpus}},
            {{usualAccelerator, usedGpus}}};
}

/// 8 GPUs of which 2 are free, 4 free ones, and 8 behind a taint.
Capacity cluster()
{
    return {.updated = QDateTime::currentDateTimeUtc(),
            .queues = {{.name = u"default"_s},
                       {.name = u"small"_s,
                        .limits = {{usualAccelerator, 4}},
                        .allocated = {{usualAccelerator, 3}}}},
            .defaultQueue = u"default"_s,
            .nodes = QList{node(8, 6, u"a"_s), node(4, 0, u"b"_s),
                           node(8, 0, u"c"_s, {{u"team"_s, u"x"_s, u"NoSchedule"_s}})}};
}

QByteArray gpuJob(int replicas, int gpus, const QByteArray &spec = {}, const QByteArray &pod = {})
{
    return test::volcanoJob(test::volcanoTask("w", replicas, "true",
                                              "resources: {limits: {nvidia.com/gpu: "
                                                  + QByteArray::number(gpus) + "}}"),
                            spec)
        .replace("containers:", pod + "\n          containers:");
}

QString verdictOn(const QByteArray &text, const Capacity &capacity)
{
    return Fit::of(JobFile::read(text).jobs().first(), capacity).describe();
}

} // namespace

class TestNodeFit : public QObject
{
    Q_OBJECT

private slots:
    void verdicts_data()
    {
        QTest::addColumn<QByteArray>("job");
        QTest::addColumn<QString>("verdict");
        const auto row = [](const char *name, const QByteArray &job, const char *verdict) {
            QTest::newRow(name) << job << QString::fromUtf8(verdict);
        };
        row("room for all", gpuJob(3, 2), "Fits now: The nodes have room for all 3 tasks.");
        row("a gang that must wait", gpuJob(4, 2),
            "Must wait: 4 tasks must start together, and the nodes have room for 3 now.");
        row("a smaller gang", gpuJob(4, 2, "minAvailable: 2"),
            "Fits now: 3 of its 4 tasks have room");
        row("a gang too large", gpuJob(4, 4),
            "Never fits: 4 tasks must start together, and the nodes can hold 3 of them.");
        row("a pod too large", gpuJob(1, 9),
            "Never fits: Each task of w needs 9 nvidia.com/gpu, and the largest node that it may "
            "use has 8");
        row("another accelerator", gpuJob(1, 1).replace("nvidia", "amd"),
            "Never fits: Each task of w needs 1 amd.com/gpu");
        row("a selector", gpuJob(1, 4, {}, "nodeSelector: {zone: a}"),
            "Must wait: No node that it may use has room now.");
        row("no such label", gpuJob(1, 1, {}, "nodeSelector: {zone: z}"),
            "Never fits: No node has the labels");
        row("a taint", gpuJob(1, 1, {}, "nodeSelector: {zone: c}"),
            "Never fits: The nodes that could hold w have the taint team");
        row("a toleration", gpuJob(1, 8, {}, "tolerations: [{key: team, value: x}]"), "Fits now");
        row("one of another value", gpuJob(1, 8, {}, "tolerations: [{key: team, value: z}]"),
            "Must wait");
        row("affinity",
            gpuJob(1, 4, {},
                   "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: "
                   "{nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: NotIn, values: "
                   "[b]}]}]}}}"),
            "Must wait");
        row("rules between pods", gpuJob(1, 1, {}, "topologySpreadConstraints: [{maxSkew: 1}]"),
            "Unknown: The nodes have room, but");
        row("an init container",
            gpuJob(1, 1, {},
                   "initContainers: [{name: i, image: i, resources: {requests: {cpu: 17}}}]"),
            "Never fits: Each task of w needs 17 CPUs");
        row("a queue's limit", gpuJob(3, 2, "queue: small"),
            "Never fits: It needs 6 nvidia.com/gpu at once, and the queue \"small\" is limited to "
            "4");
        row("a full queue", gpuJob(1, 2, "queue: small"),
            "Must wait: It needs 2 nvidia.com/gpu at once, and the queue \"small\" has 1");
        row("an unknown queue", gpuJob(1, 1, "queue: nope"),
            "Never fits: The queue \"nope\" is not among");
        row("an OpenPAI job", test::sizedJob(2, 4), "Must wait: 2 tasks must start together");
    }

    void verdicts()
    {
        QFETCH(const QByteArray, job);
        QFETCH(const QString, verdict);
        QCOMPARE(verdictOn(job, cluster()).left(verdict.size()), verdict);
    }

    void whatCannotBeSeenIsUnknown()
    {
        Capacity capacity = cluster();
        capacity.mayGrow = true;
        VERIFY_CONTAINS(verdictOn(gpuJob(1, 9), capacity), u"Unknown: "_s);
        capacity.blindSpot = u"No."_s;
        QCOMPARE(verdictOn(gpuJob(1, 1), capacity), u"Unknown: No."_s);
        capacity.nodes->clear();
        QCOMPARE(verdictOn(gpuJob(1, 9), capacity), u"Unknown: No."_s);
    }

    void anAutoscalerThatIsHiddenMayBeThere()
    {
        Capacity capacity = cluster();
        capacity.mayGrow = std::nullopt;
        VERIFY_CONTAINS(verdictOn(gpuJob(1, 9), capacity), u"You may not see whether"_s);
    }

    void onlyAcceleratorsCountAsGpus()
    {
        QCOMPARE(acceleratorIn({u"vpc.amazonaws.com/pod-eni"_s, u"amd.com/gpu"_s}),
                 u"amd.com/gpu"_s);
        QVERIFY(acceleratorIn({u"vpc.amazonaws.com/pod-eni"_s}) != "vpc.amazonaws.com/pod-eni"_L1);
    }

    void theCacheKeepsAllOfIt()
    {
        QCOMPARE(Capacity::fromJson(cluster().toJson()).nodes, cluster().nodes);
        QCOMPARE(Capacity::fromJson(cluster().toJson()).queues, cluster().queues);
    }
};

JOBSMITH_TEST(TestNodeFit)
#include "tst_NodeFit.moc"
