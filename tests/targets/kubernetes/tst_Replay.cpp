#include "support/Checks.h"
#include "support/FakeKube.h"
#include "support/Files.h"
#include "support/SampleManifests.h"
#include "support/Suite.h"
#include "targets/kubernetes/JobState.h"
#include "targets/kubernetes/LogCursor.h"

#include <csignal>

using namespace jobsmith;

using kubernetes::LogCursor;
using test::Reply;
using test::Request;

namespace {

QList<QJsonObject> eventsOf(const char *recording)
{
    QList<QJsonObject> events;
    for (const QJsonValue line :
         test::kubernetesRecording(recording).at(0)["response"_L1]["lines"_L1].toArray())
        events << line.toObject();
    return events;
}

bool isJobWatch(const Request &request)
{
    return request.url.path().endsWith("/jobs"_L1) && !request.parameter("watch").isEmpty();
}

bool isCreation(const Request &request, QLatin1StringView plural)
{
    return request.method == "POST" && request.url.path().endsWith(plural)
           && request.parameter("dryRun").isEmpty();
}

QByteArray configMap(const QByteArray &name)
{
    return "{apiVersion: v1, kind: ConfigMap, metadata: {name: " + name + "}, data: {a: b}}\n---\n";
}

} // namespace

class TestReplay : public QObject
{
    Q_OBJECT

private slots:
    void eachRecordedJobHasItsStateAndReason_data()
    {
        QTest::addColumn<QString>("said");
        const auto row = [](const char *recording, const char *said) {
            QTest::newRow(recording) << QString::fromUtf8(said);
        };
        row("volcano-job-running", "running -1 0 ");
        row("volcano-job-completed", "succeeded 0 0 ");
        row("volcano-job-task-completed", "succeeded 0 0 ");
        row("volcano-job-min-success", "succeeded 0 0 ");
        row("volcano-job-tolerated-failure", "succeeded 0 0 ");
        row("volcano-job-fail-fast", "failed 3 0 Task a 0 failed with exit code 3.");
        row("volcano-job-failed-after-retries", "failed 3 1 Task main 0 failed with exit code 3.");
        row("volcano-job-failure-without-policy", "running -1 0 Task a 0 failed with exit code 3.");
        row("volcano-job-oom",
            "failed 137 0 Task w 0 failed with exit code 137. It ran out of memory.");
        row("volcano-job-task-failed", "failed -1 0 A policy with TerminateJob has ended it.");
        row("command-abort", "stopped -1 0 ");
        row("volcano-job-pending-queue", "waiting -1 0 The queue \"default\" is full: it has no "
                                         "room for the job's gang so far.");
        row("volcano-job-pending-node",
            "waiting -1 0 No node fits task main 0: all nodes are unavailable: 1 plugin "
            "NodeAffinity predicates failed node(s) didn't match Pod's node affinity/selector.");
        row("volcano-job-pending-image",
            "waiting -1 0 The image localhost/missing:1 cannot be pulled: connection refused.");
        row("volcano-job-missing-secret",
            "waiting -1 0 The Secret \"nosuch\" is missing from its namespace.");
        row("volcano-job-unknown-queue-no-webhook",
            "waiting -1 0 The queue \"nosuch\" is unknown to the cluster.");
        row("volcano-job-pod-refused",
            "waiting -1 0 Its pods cannot be made: pods \"no-account-w-0\" is forbidden: error "
            "looking up service account team/nosuch: serviceaccount \"nosuch\" not found.");
        row("indexed-job-running", "running -1 0 ");
        row("indexed-job-complete", "succeeded 0 0 ");
        row("indexed-job-failed", "failed 3 0 Task main 0 failed with exit code 3.");
        row("indexed-job-per-index-retry", "failed 1 0 Task main 0 failed with exit code 1.");
        row("indexed-job-suspended",
            "waiting -1 0 It is suspended, until someone or a queue resumes it.");
        row("indexed-job-deadline", "failed -1 0 Job was active longer than specified deadline.");
    }

    void eachRecordedJobHasItsStateAndReason()
    {
        SKIP_WITHOUT_REFERENCE();
        const test::Cli cli;
        test::FakeKube kube;
        kube.addTo(cli);
        kube.replay("queues");
        const QJsonDocument run =
            cli.run({"status", kube.replay(QTest::currentDataTag()), "--target", "kube", "--json"})
                .json();
        QTEST(u"%1 %2 %3 %4"_s.arg(run["state"_L1].toString())
                  .arg(run["exitCode"_L1].toInt(-1))
                  .arg(run["retries"_L1].toInt())
                  .arg(run["message"_L1].toString()),
              "said");
    }

    void theRecordedPhasesPassInOrder_data()
    {
        QTest::addColumn<QString>("states");
        QTest::newRow("watch-volcano-success") << u"waiting0 running0 succeeded0"_s;
        QTest::newRow("watch-volcano-retry")
            << u"waiting0 running0 waiting0 waiting1 running1 waiting1 failed1"_s;
        QTest::newRow("watch-volcano-abort")
            << u"waiting0 running0 stopping0 stopped0 waiting0 waiting1 running1 stopping1 stopped1"_s;
    }

    void theRecordedPhasesPassInOrder()
    {
        SKIP_WITHOUT_REFERENCE();
        QStringList states;
        for (const QJsonObject &event : eventsOf(QTest::currentDataTag())) {
            const Run run =
                kubernetes::summaryOf(kubernetes::volcanoJobKind(), event["object"_L1].toObject());
            if (const QString state = stateName(run.state) + QString::number(run.retries);
                event["type"_L1] != "BOOKMARK"_L1 && !states.endsWith(state))
                states << state;
        }
        QTEST(states.join(u' '), "states");
    }

    void aWatchSurvivesEveryKindOfBreak()
    {
        SKIP_WITHOUT_REFERENCE();
        test::Cli cli;
        cli.setVariable("JOBSMITH_TIMEOUT", u"1"_s);
        test::FakeKube kube;
        kube.addTo(cli);
        const QList<QJsonObject> events = eventsOf("watch-volcano-retry");
        kube.put(events.first()["object"_L1].toObject());
        const auto versionOf = [&](int index) {
            return events[index]["object"_L1]["metadata"_L1]["resourceVersion"_L1].toString();
        };
        QList<Reply> replies{{200, test::jsonLine(events[1]) + test::jsonLine(events[4])},
                             {.fault = Reply::Fault::Drop},
                             {.fault = Reply::Fault::Stall},
                             {200, test::jsonLine(eventsOf("watch-410").first())},
                             {200, test::jsonLine(eventsOf("watch-error-500").first())},
                             {200, test::jsonLine(events[11]), {}, Reply::Fault::CutOff},
                             {200, test::jsonLine(events[11])}};
        QStringList versions;
        kube.intercept([&](const Request &request) -> std::optional<Reply> {
            if (!isJobWatch(request) || replies.isEmpty())
                return std::nullopt;
            versions << request.parameter("resourceVersion");
            return replies.takeFirst();
        });
        VERIFY_CONTAINS(cli.run({"wait", "retry", "--target", "kube"}).err, ": failed.");
        // Only the two errors cost a list, whose version is 100.
        QCOMPARE(versions, (QStringList{u"100"_s, versionOf(4), versionOf(4), versionOf(4),
                                        u"100"_s, u"100"_s, u"100"_s}));
        QCOMPARE(kube.requests("GET", u"jobs?fieldSelector=metadata.name%3Dretry&limit"_s).size(),
                 3);
    }

    void aTaskShowsItsPodAndWhatItUses()
    {
        SKIP_WITHOUT_REFERENCE();
        const test::Cli cli;
        test::FakeKube kube;
        kube.addTo(cli);
        const QByteArray name = kube.replay("volcano-job-running");
        const QJsonObject job =
            QJsonDocument::fromJson(
                kube.answer({"GET", QUrl(u"/apis/batch.volcano.sh/v1alpha1/namespaces/team/jobs/"_s
                                         + QString::fromUtf8(name))})
                    .body)
                .object();
        const QJsonObject metadata{
            {u"name"_s, QString::fromUtf8(name + "-main-0")},
            {u"namespace"_s, u"team"_s},
            {u"uid"_s, u"pod"_s},
            {u"labels"_s, QJsonObject{{u"volcano.sh/job-name"_s, QString::fromUtf8(name)},
                                      {u"volcano.sh/task-spec"_s, u"main"_s}}},
            {u"annotations"_s, QJsonObject{{u"volcano.sh/task-spec"_s, u"main"_s}}},
            {u"ownerReferences"_s,
             QJsonArray{QJsonObject{{u"uid"_s, job["metadata"_L1]["uid"_L1]}}}}};
        const QByteArray running =
            R"({"phase": "Running", "containerStatuses": [{"name": "main", "state": {"running": {}}}]})";
        kube.put({{u"apiVersion"_s, u"v1"_s},
                  {u"kind"_s, u"Pod"_s},
                  {u"metadata"_s, metadata},
                  {u"spec"_s, job["spec"_L1]["tasks"_L1][0]["template"_L1]["spec"_L1]},
                  {u"status"_s, QJsonDocument::fromJson(running).object()}});
        kube.intercept([&](const test::Request &request) -> std::optional<test::Reply> {
            if (!request.url.path().startsWith(
                    "/apis/metrics.k8s.io/v1beta1/namespaces/team/pods"_L1))
                return std::nullopt;
            return test::Reply{200, "{\"items\": [{\"metadata\": {\"name\": \"" + name
                                        + "-main-0\"}, \"containers\": [{\"usage\": {\"cpu\": "
                                          "\"500000000n\", \"memory\": \"2048Ki\"}}]}]}"};
        });
        const QJsonValue task =
            cli.run({"status", name, "--target", "kube", "--json"}).json()["tasks"_L1][0];
        QCOMPARE(task["pod"_L1], metadata["name"_L1]);
        QCOMPARE(task["cpusUsed"_L1], 0.5);
        QCOMPARE(task["memoryUsedMB"_L1], 2);
    }

    void aListStartsAgainWhenItsTokenHasExpired()
    {
        SKIP_WITHOUT_REFERENCE();
        const test::Cli cli;
        test::FakeKube kube;
        kube.addTo(cli);
        kube.replay("volcano-job-completed");
        QJsonArray exchanges = test::kubernetesRecording("list-continue-expired");
        kube.intercept([&](const Request &request) -> std::optional<Reply> {
            if (!request.url.path().endsWith("v1alpha1/namespaces/team/jobs"_L1)
                || exchanges.isEmpty())
                return std::nullopt;
            const QJsonValue response = exchanges.takeAt(0)["response"_L1];
            return Reply{response["status"_L1].toInt(),
                         test::jsonLine(response["body"_L1].toObject())};
        });
        const QJsonArray runs = cli.run({"list", "--target", "kube", "--json"}).json().array();
        QCOMPARE(runs.size(), 1);
        QCOMPARE(runs[0]["name"_L1], u"single"_s);
    }

    void stopSavesTheLogAndThenSendsACommand()
    {
        SKIP_WITHOUT_REFERENCE();
        const test::Cli cli;
        test::FakeKube kube;
        kube.addTo(cli);
        kube.replay("volcano-job-failure-without-policy");
        QStringList order;
        kube.intercept([&](const Request &request) -> std::optional<Reply> {
            const QString last = request.url.path().section(u'/', -1);
            if (request.method != "GET"
                || (last == "log"_L1 && request.parameter("sinceTime").isEmpty()))
                order << QString::fromLatin1(request.method) + u' ' + last;
            if (last == "commands"_L1)
                return Reply{403, "{}"};
            return last == "log"_L1
                       ? std::optional(Reply{200, "2026-12-25T03:39:28.000000001Z last words\n"})
                       : std::nullopt;
        });
        VERIFY_CONTAINS(cli.run({"stop", "no-policy", "--target", "kube"}).err, ": stopped.");
        QCOMPARE(order.mid(1).join(u", "),
                 u"GET log, GET log, PATCH no-policy, POST commands, DELETE no-policy"_s);
        VERIFY_CONTAINS(kube.requests("POST", u"commands"_s).first().body,
                        R"("action":"AbortJob")");
        QCOMPARE(cli.log(cli.run({"list", "--json"}).json()[0]["id"_L1].toString().toUtf8(), "b"),
                 "last words\n");
    }

    void aStopIsRepeatedUntilVolcanoActsOnIt()
    {
        SKIP_WITHOUT_REFERENCE();
        const test::Cli cli;
        test::FakeKube kube;
        kube.addTo(cli);
        const QList<QJsonObject> events = eventsOf("watch-volcano-retry");
        const QJsonObject restarting = events[5]["object"_L1].toObject();
        kube.put(restarting);
        kube.intercept([&](const Request &request) -> std::optional<Reply> {
            if (!isJobWatch(request) || kube.requests("POST", u"commands"_s).size() < 2)
                return request.url.path().endsWith("/commands"_L1) ? std::optional(Reply{201, "{}"})
                                                                   : std::nullopt;
            QJsonObject aborted = restarting;
            aborted["status"_L1] = eventsOf("watch-volcano-abort")[9]["object"_L1]["status"_L1];
            return Reply{200, test::jsonLine({{u"type"_s, u"MODIFIED"_s}, {u"object"_s, aborted}})};
        });
        VERIFY_CONTAINS(cli.run({"stop", "retry", "--target", "kube"}).err, ": stopped.");
    }

    void aJobThatWasResumedAfterItsStopIsLeftRunning()
    {
        SKIP_WITHOUT_REFERENCE();
        const auto stateAfterStopAt = [](const char *conditionCount) {
            QJsonObject resumed = eventsOf("watch-volcano-abort")[22]["object"_L1].toObject();
            resumed["metadata"_L1] = QJsonObject{
                {u"annotations"_s,
                 QJsonObject{{u"jobsmith/stopped"_s, u"2026-01-01T00:00:00Z"_s},
                             {u"jobsmith/stopped-after"_s, QLatin1StringView(conditionCount)}}}};
            return kubernetes::summaryOf(kubernetes::volcanoJobKind(), resumed).state;
        };
        QCOMPARE(stateAfterStopAt("2"), RunState::Running);
        QCOMPARE(stateAfterStopAt("5"), RunState::Stopping);
    }

    void theRestartOfOnePodIsNoNewAttempt()
    {
        SKIP_WITHOUT_REFERENCE();
        const QJsonArray exchanges =
            test::kubernetesRecording("volcano-job-failure-without-policy");
        QJsonObject job = exchanges[1]["response"_L1]["body"_L1].toObject();
        QJsonObject spec = job["spec"_L1].toObject();
        spec["policies"_L1] = QJsonArray{QJsonObject{{u"action"_s, u"RestartPod"_s}}};
        spec.remove("tasks"_L1);
        job["spec"_L1] = spec;
        const QList<kubernetes::TaskPod> pods = kubernetes::taskPodsOf(
            kubernetes::volcanoJobKind(), job,
            {exchanges[2]["response"_L1]["body"_L1]["items"_L1][0].toObject()});
        QCOMPARE(pods.size(), 1);
        for (const auto &[phase, version] :
             {std::pair("Restarting"_L1, 0), {"Running"_L1, 0}, {"Completed"_L1, 2}}) {
            job["status"_L1] = QJsonObject{{u"state"_s, QJsonObject{{u"phase"_s, phase}}},
                                           {u"retryCount"_s, 2},
                                           {u"version"_s, version}};
            QCOMPARE(kubernetes::summaryOf(kubernetes::volcanoJobKind(), job).retries, 0);
            QCOMPARE(kubernetes::currentPods(kubernetes::volcanoJobKind(), job, pods).size(), 1);
        }
    }

    void aRunStartsWhenItLeavesTheQueue()
    {
        SKIP_WITHOUT_REFERENCE();
        const Run run =
            kubernetes::summaryOf(kubernetes::volcanoJobKind(),
                                  eventsOf("watch-volcano-retry")[11]["object"_L1].toObject());
        QCOMPARE(run.started.secsTo(run.finished), 9);
    }

    void aLogThatIsGoneDoesNotHoldUpAStop()
    {
        SKIP_WITHOUT_REFERENCE();
        const test::Cli cli;
        test::FakeKube kube;
        kube.addTo(cli);
        kube.replay("volcano-job-failure-without-policy");
        kube.intercept([](const Request &request) {
            return request.url.path().endsWith("/commands"_L1) ? std::optional(Reply{403, "{}"})
                                                               : std::nullopt;
        });
        VERIFY_CONTAINS(cli.run({"stop", "no-policy", "--target", "kube"}).err, ": stopped.");
        VERIFY_CONTAINS(
            cli.log(cli.run({"list", "--json"}).json()[0]["id"_L1].toString().toUtf8(), "a"),
            "Lines may be missing");
    }

    void aPodKeepsItsAttemptWhenTheOneBeforeItIsDeleted()
    {
        SKIP_WITHOUT_REFERENCE();
        const QJsonArray exchanges = test::kubernetesRecording("indexed-job-running");
        const QJsonObject job = exchanges[0]["response"_L1]["body"_L1].toObject();
        const QJsonObject old = exchanges[1]["response"_L1]["body"_L1]["items"_L1][0].toObject();
        QJsonObject replacement = old;
        QJsonObject metadata = old["metadata"_L1].toObject();
        metadata.insert("uid"_L1, u"new"_s);
        metadata.insert("creationTimestamp"_L1, u"2027-01-01T00:00:00Z"_s);
        replacement.insert("metadata"_L1, metadata);
        const auto latest = [&](const QList<QJsonObject> &pods, const QList<TaskStatus> &earlier) {
            return kubernetes::taskPodsOf(kubernetes::batchJobKind(), job, pods, earlier)
                .last()
                .status;
        };
        QCOMPARE(latest({replacement}, {latest({old, replacement}, {})}).retries, 1);
        QCOMPARE(latest({replacement}, {latest({old}, {})}).retries, 1);
        QCOMPARE(latest({old}, {latest({old}, {})}).retries, 0);
    }

    void aLostReplyMakesNoDuplicate_data()
    {
        QTest::addColumn<bool>("hasArrived");
        QTest::newRow("the reply is lost") << true;
        QTest::newRow("the request is lost") << false;
    }

    void aLostReplyMakesNoDuplicate()
    {
        QFETCH(const bool, hasArrived);
        const test::Cli cli;
        test::FakeKube kube;
        kube.addTo(cli);
        int sent = 0;
        kube.intercept([&](const Request &request) -> std::optional<Reply> {
            if (!isCreation(request, "/jobs"_L1) || ++sent > 1)
                return std::nullopt;
            if (hasArrived)
                kube.answer(request);
            return Reply{.fault = Reply::Fault::Drop};
        });
        QVERIFY(!cli.submit(test::volcanoJob().replace("name: sample", "generateName: sample-"),
                            {"--target", "kube"})
                     .isEmpty());
        QCOMPARE(sent, hasArrived ? 1 : 2);
        QCOMPARE(kube.names().size(), 1);
        QCOMPARE(cli.run({"list", "--json"}).json().array().size(), 1);
    }

    void aSubmitThatFailsHalfwayRemovesOnlyItsOwn()
    {
        const test::Cli cli;
        test::FakeKube kube;
        kube.addTo(cli);
        kube.put(
            QJsonDocument::fromJson(
                R"({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "old", "namespace": "team"}, "data": {"a": "b"}})")
                .object());
        kube.intercept([](const Request &request) {
            return isCreation(request, "/secrets"_L1)
                       ? std::optional(Reply{403, R"({"message": "quota, for canary"})"})
                       : std::nullopt;
        });
        const QByteArray text =
            configMap("old") + configMap("new") + test::volcanoJob()
            + "---\n{apiVersion: v1, kind: Secret, metadata: {name: s, annotations: "
              "{jobsmith/part-of: sample}}, stringData: {k: canary}}\n";
        const test::Cli::Outcome outcome =
            cli.run({"submit", "-", "--target", "kube", "--yes"}, text);
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(
            outcome.err,
            "Secret s: kube says: quota, for ******. Removed again: Job sample, ConfigMap new.");
        QCOMPARE(kube.names(), QStringList{u"configmaps/old"_s});
    }

    void anInterruptedSubmitIsWholeOrGone_data()
    {
        QTest::addColumn<QByteArray>("signal");
        QTest::addColumn<QByteArray>("owned");
        QTest::addColumn<QString>("left");
        QTest::addColumn<QString>("state");
        const QByteArray secret = "kind: Secret, stringData: {k: canary}";
        QTest::newRow("Ctrl+C") << "INT"_ba << secret << u"secrets/own jobs/sample"_s
                                << u"waiting"_s;
        QTest::newRow("a kill") << "KILL"_ba << "kind: ConfigMap, data: {k: v}"_ba
                                << u"configmaps/own jobs/sample"_s << u"waiting"_s;
        QTest::newRow("a kill, with the secret lost")
            << "KILL"_ba << secret << QString() << u"failed"_s;
    }

    void anInterruptedSubmitIsWholeOrGone()
    {
        QFETCH(const QByteArray, signal);
        QFETCH(const QByteArray, owned);
        const test::Cli cli;
        test::FakeKube kube;
        kube.addTo(cli);
        test::writeFile(cli.path(u"job.yaml"_s),
                        test::volcanoJob()
                            + "---\n{apiVersion: v1, metadata: {name: own, annotations: "
                              "{jobsmith/part-of: sample}}, "
                            + owned + "}\n");
        kube.intercept([&](const Request &request) {
            if (isCreation(request, "/jobs"_L1))
                ::kill(test::contentOf(cli.path(u"pid"_s)).toInt(),
                       signal == "INT" ? SIGINT : SIGKILL);
            return std::optional<Reply>();
        });
        QCOMPARE(
            cli.runShell("echo -n $$ > pid; exec jobsmith-cli submit job.yaml --target kube --yes")
                .status,
            -1);
        const QJsonArray runs = cli.run({"list", "--target", "kube", "--json"}).json().array();
        QCOMPARE(runs.size(), 1);
        QTEST(runs[0]["state"_L1].toString(), "state");
        QTEST(kube.names().join(u' '), "left");
    }

    void aJobThatArrivesAfterItsTimeoutGetsItsObjects()
    {
        test::Cli cli;
        cli.setVariable("JOBSMITH_TIMEOUT", u"1"_s);
        test::FakeKube kube;
        kube.addTo(cli);
        std::optional<Request> late;
        kube.intercept([&](const Request &request) -> std::optional<Reply> {
            if (!isCreation(request, "/jobs"_L1))
                return std::nullopt;
            late = request;
            return Reply{.fault = Reply::Fault::Stall};
        });
        const QByteArray text = test::volcanoJob()
                                + "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: own, "
                                  "annotations: {jobsmith/part-of: sample}}}\n";
        VERIFY_CONTAINS(cli.run({"submit", "-", "--target", "kube", "--yes"}, text).err,
                        "It is not known whether");
        kube.answer(late.value());
        QCOMPARE(cli.run({"list", "--target", "kube", "--json"}).json().array().size(), 1);
        QCOMPARE(kube.names().join(u' '), u"configmaps/own jobs/sample"_s);
    }

    void theWebhooksRefusalsPointAtTheirLines()
    {
        SKIP_WITHOUT_REFERENCE();
        const test::Cli cli;
        test::FakeKube kube;
        kube.addTo(cli);
        const QByteArray text = test::volcanoJob(test::volcanoTask("main", 1, "true"),
                                                 "queue: nosuch\nplugins: {env: []}");
        for (const auto &[index, key] :
             {std::pair(0, "queue:"), {4, "plugins:"}, {5, "policies:"}, {7, "image:"}}) {
            const QJsonObject refusal = test::kubernetesRecording("error-webhook-denied")
                                            .at(index)["response"_L1]["body"_L1]
                                            .toObject();
            kube.intercept([&](const Request &request) {
                return request.parameter("dryRun").isEmpty()
                           ? std::nullopt
                           : std::optional(Reply{400, test::jsonLine(refusal)});
            });
            VERIFY_CONTAINS(cli.run({"submit", "-", "--target", "kube"}, text).err,
                            "-:" + QByteArray::number(text.left(text.indexOf(key)).count('\n') + 1)
                                + ':');
        }
        QCOMPARE(kube.names(), QStringList());
    }

    void aLogHasNoGapOrRepeatWhereverItIsCut()
    {
        // Two lines share a time, one is out of order, and the last has no end.
        const QByteArrayList lines{"2026-01-01T00:00:00.900000000Z a\n",
                                   "2026-01-01T00:00:02.000000002Z same\n",
                                   "2026-01-01T00:00:02.000000002Z same\n",
                                   "2026-01-01T00:00:01.999999999Z late\n",
                                   "2026-01-01T00:00:03.000000000Z \n",
                                   "2026-01-01T00:00:09.000000000Z 50%\r2026 100%"};
        const auto replyFrom = [&](const QDateTime &since) {
            QByteArrayList wanted = lines;
            wanted.removeIf([&](const QByteArray &line) {
                return line.left(19) < since.toString(Qt::ISODate).toLatin1().left(19);
            });
            return wanted.join();
        };
        for (qsizetype cut = 0; cut <= lines.join().size(); ++cut) {
            LogCursor first({}, "pod");
            QByteArray copy = first.take(replyFrom(first.since()).left(cut));
            LogCursor second(first.mark(), "pod");
            for (const char byte : replyFrom(second.since()))
                copy += second.take(QByteArray(1, byte));
            QCOMPARE(copy + second.finish(), "a\nsame\nsame\nlate\n\n50%\r2026 100%");
        }

        LogCursor rotated({2, "pod 2026-01-01T00:00:00.100000000Z"}, "pod");
        QCOMPARE(
            rotated.take(lines.last()),
            "[jobsmith] Lines may be missing here: the node had dropped them.\n50%\r2026 100%");
    }
};

JOBSMITH_TEST(TestReplay)
#include "tst_Replay.moc"
