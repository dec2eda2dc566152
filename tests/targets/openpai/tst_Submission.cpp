#include "support/Checks.h"
#include "support/Cli.h"
#include "support/FakePai.h"
#include "support/Files.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"

#include <QJsonArray>

using namespace jobsmith;
using test::Reply;
using Fault = Reply::Fault;

class TestSubmission : public QObject
{
    Q_OBJECT

    struct Scene
    {
        Scene()
        {
            pai.addTo(cli);
            cli.setVariable("JOBSMITH_TIMEOUT", u"2"_s);
        }

        test::Cli::Outcome submit(const QByteArray &text = test::job(),
                                  const QByteArrayList &more = {}) const
        {
            return cli.run(QByteArrayList{"submit", "-", "--target", "pai"} + more, text);
        }
        QList<test::Request> posts() const { return pai.received("POST /jobs"); }

        test::FakePai pai;
        test::Cli cli;
    };

private slots:
    void initTestCase() { SKIP_WITHOUT_REFERENCE(); }

    void theTextGoesAsItWasWritten()
    {
        const Scene scene;
        const QByteArray text =
            "# für später\r\n" + test::job().replace("\n", "\r\n") + "parameters: {v: 1.10}";
        const auto outcome = scene.submit(text);
        QCOMPARE(outcome.status, 0);
        QCOMPARE(scene.posts().size(), 1);
        QCOMPARE(scene.posts().first().body, text);
        QCOMPARE(scene.posts().first().headers["content-type"], "text/yaml");
        QCOMPARE(scene.cli.status(outcome.out.trimmed())["state"_L1].toString(), u"waiting"_s);
    }

    void aDryRunShowsEachChangeAndNoSecret()
    {
        const Scene scene;
        const QByteArray whole =
            test::job(test::role("main", {"echo hi"}), "secrets:\n  key: CANARY\n");
        const QByteArray text =
            QByteArray(whole).replace("    instances: 1\n", "").replace("secrets:", "'secrets':");
        const qsizetype before = scene.pai.received("").size();
        const QByteArray shown = scene.submit(text, {"--dry-run"}).out;
        QCOMPARE(scene.pai.received("").size(), before);
        VERIFY_CONTAINS(shown, "- Added \"instances: 1\" to the role main");
        VERIFY_CONTAINS(shown, "- Removed the quotes");

        QCOMPARE(scene.submit(text).status, 0);
        QByteArray sent = scene.posts().first().body;
        QVERIFY(shown.endsWith(sent.replace("CANARY", "\"******\"")));
        QCOMPARE(test::filesHolding(scene.cli.home(), "CANARY"), QStringList());
    }

    void theSizeLimitIsCheckedBeforeAnythingIsSent()
    {
        const Scene scene;
        const QByteArray atLimit = (test::job() + '#').leftJustified(102'400, 'x');
        VERIFY_CONTAINS(scene.submit(atLimit + 'x').err,
                        "102401 bytes as it would be sent, and OpenPAI takes 102400");
        QCOMPARE(scene.pai.received("GET /jobs").size() + scene.posts().size(), 0);
        QCOMPARE(scene.submit(atLimit).status, 0);
    }

    void aTakenNameOffersTheNextFreeOne()
    {
        Scene scene;
        scene.pai.setJob(u"sample"_s, "job-detail-succeeded");
        scene.pai.setJob(u"sample-2"_s, "job-detail-succeeded");
        scene.pai.setJob(u"sample-3"_s, "job-detail-succeeded", u"bob"_s);
        const auto outcome = scene.submit();
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.err, "-:2:7: You have a job named \"sample\"");
        VERIFY_CONTAINS(outcome.err, "The next free one is \"sample-3\".");
        QCOMPARE(scene.posts().size(), 0);
        QCOMPARE(scene.submit(test::job(), {"--yes"}).status, 0);
        QCOMPARE(scene.posts().last().body, test::job().replace("sample", "sample-3"));
    }

    void aForkThatFailsOnUnknownJobsIsAskedForItsList()
    {
        Scene scene;
        scene.pai.intercept("GET /jobs/", test::recordedReply("stop-finished-job"), 2);
        QCOMPARE(scene.submit().status, 0);
        VERIFY_CONTAINS(scene.submit().err, "\"sample-2\"");
        QCOMPARE(scene.posts().size(), 1);
    }

    void helloWorldFindsItsOwnNameAndSku()
    {
        const Scene scene;
        for (int round = 0; round < 2; ++round)
            QCOMPARE(
                scene.cli.run({"submit", "--template", "hello-world-cifar10", "--target", "pai"})
                    .status,
                0);
        VERIFY_CONTAINS(scene.posts().last().body, "name: hello-world-cifar10-2\n");
        VERIFY_CONTAINS(scene.posts().last().body, "skuType: DT");
        QCOMPARE(scene.pai.received("GET /virtual-clusters?nodes").size(), 2);
    }

    void aJobThatWasAcceptedIsFoundAndNotSentAgain_data()
    {
        QTest::addColumn<Reply>("reply");
        QTest::newRow("dropped") << Reply{.fault = Fault::Drop};
        QTest::newRow("cut off") << Reply{
            202, R"({"status":202,"message":"Update job"})", {}, Fault::CutOff};
        QTest::newRow("stalled") << Reply{.fault = Fault::Stall};
        QTest::newRow("gateway timeout") << Reply{504, "<html>Gateway Time-out</html>"};
        QTest::newRow("failure after storing") << test::recordedReply("stop-finished-job");
    }

    void aJobThatWasAcceptedIsFoundAndNotSentAgain()
    {
        QFETCH(Reply, reply);
        Scene scene;
        scene.pai.intercept("POST /jobs", [&](const test::Request &request) {
            scene.pai.answer(request);
            if (reply.fault == Fault::Drop) // The first look fails too.
                scene.pai.intercept("GET /jobs/", Reply{502, "<html>"});
            return reply;
        });
        const auto outcome =
            scene.submit(test::job(test::role("main", {"echo hi"}), "secrets: {key: CANARY}\n"));
        QVERIFY2(outcome.status == 0, outcome.err.constData());
        QCOMPARE(scene.posts().size(), 1);
        QCOMPARE(scene.cli.status(outcome.out.trimmed())["name"_L1].toString(), u"sample"_s);
    }

    void aForkThatReadsNumbersOtherwiseStillHasTheSameJob()
    {
        Scene scene;
        scene.pai.intercept("POST /jobs", [&](test::Request request) {
            request.body.replace("010", "10").replace("1:30", "'1:30'");
            scene.pai.answer(request);
            return Reply{.fault = Fault::Drop};
        });
        const auto outcome = scene.submit(test::job() + "parameters:\n  fold: 010\n  time: 1:30\n");
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.err.count('\n'), 1 + outcome.err.count("warning"));
    }

    void rolesThatAreAliasesGetTheirInstancesToo()
    {
        const Scene scene;
        const QByteArray text =
            test::job().replace("main:\n    instances: 1", "main: &role") + "  other: *role\n";
        QCOMPARE(scene.submit(text).status, 0);
        QCOMPARE(scene.posts().first().body.count("instances: 1"), 2);
    }

    void aJobThatArrivesLateIsStillFound()
    {
        Scene scene;
        scene.pai.intercept("POST /jobs", [&](const test::Request &post) {
            scene.pai.intercept("GET /jobs/", [&scene, post](const test::Request &look) {
                const Reply notYet = scene.pai.answer(look);
                scene.pai.answer(post);
                return notYet;
            });
            return Reply{.fault = Fault::Drop};
        });
        QCOMPARE(scene.submit().status, 0);
        QCOMPARE(scene.posts().size(), 1);
    }

    void aJobThatNeverArrivedIsSaidToBeMissing()
    {
        Scene scene;
        scene.pai.intercept("POST /jobs", Reply{.fault = Fault::Drop});
        const auto outcome = scene.submit();
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.err, "The job has not arrived so far.");
        QCOMPARE(scene.posts().size(), 1);

        const auto only = [&] { return scene.cli.run({"list", "--json"}).json()[0]; };
        const QJsonValue doubtful = only();
        QCOMPARE(doubtful["state"_L1].toString(), u"unknown"_s);
        scene.pai.answer(scene.posts().first());
        QCOMPARE(only()["state"_L1].toString(), u"waiting"_s);
        QCOMPARE(only()["id"_L1], doubtful["id"_L1]);
    }

    void aClusterThatGoesSilentLeavesItOpen()
    {
        Scene scene;
        scene.pai.intercept("POST /jobs", [&](const test::Request &) {
            scene.pai.intercept("GET", Reply{503, "<html>"}, 100);
            return Reply{.fault = Fault::Drop};
        });
        VERIFY_CONTAINS(scene.submit().err, "It is not known whether the job has arrived.");
    }

    void anotherJobOfThatNameIsNotTakenForThisOne()
    {
        Scene scene;
        scene.pai.intercept("POST /jobs", [&](test::Request request) {
            request.body.replace("echo hi", "echo other");
            scene.pai.answer(request);
            return Reply{.fault = Fault::Drop};
        });
        const auto outcome = scene.submit();
        QCOMPARE(outcome.out, "");
        VERIFY_CONTAINS(outcome.err, "The next free one is \"sample-2\".");
    }

    void aNameOfAClusterThatWasSetUpAnewMakesANewRun()
    {
        Scene scene;
        scene.pai.setJob(u"sample"_s, "job-detail-failed");
        const QByteArray old =
            scene.cli.run({"list", "--json"}).json()[0]["id"_L1].toString().toUtf8();
        test::FakePai fresh;
        scene.pai.intercept(
            "", [&](const test::Request &request) { return fresh.answer(request); }, 100);
        QCOMPARE(scene.cli.status(scene.submit().out.trimmed())["state"_L1].toString(),
                 u"waiting"_s);
        QCOMPARE(scene.cli.status(old)["exitCode"_L1].toInt(), 3);
    }

    void refusalsNameTheirLine()
    {
        Scene scene;
        scene.pai.intercept("POST /jobs", test::recordedReply("submit-over-quota"));
        const auto outcome = scene.submit(test::sizedJob(5, 1));
        VERIFY_CONTAINS(outcome.err, "warning: Never fits: It needs 5 GPUs");
        VERIFY_CONTAINS(outcome.err, "error: -:8:16: The job needs 5 SKUs");
        scene.pai.intercept("POST /jobs", test::recordedReply("rate-limited-submit"));
        VERIFY_CONTAINS(scene.submit().err, "(a pause of 346");
    }

    void validatePrintsTheVerdict()
    {
        Scene scene;
        const auto validate = [&](const QByteArray &text,
                                  const QByteArrayList &options = {"--target", "pai"}) {
            return scene.cli.run(QByteArrayList{"validate", "-"} + options, text);
        };
        QCOMPARE(validate(test::sizedJob(1, 2)).out,
                 "-: Fits now: It needs 2 GPUs, and \"default\" has 3 of 4 free.\n");
        QCOMPARE(validate(test::sizedJob(4, 1), {"--target", "pai", "--json"})
                     .json()[0]["fit"_L1]["verdict"_L1]
                     .toString(),
                 u"must-wait"_s);
        const auto never = validate(test::sizedJob(1, 8));
        QCOMPARE(never.status, 1);
        VERIFY_CONTAINS(
            never.out,
            "error: Never fits: Each instance of main needs 8 GPUs, and the largest node has 4.");
        VERIFY_CONTAINS(never.out, "Use 2 × 4 GPUs.");
        scene.pai.intercept("GET /virtual-clusters?nodes", Reply{502, "<html>"});
        VERIFY_CONTAINS(validate(test::sizedJob(1, 8)).out, "the largest node has 4.");

        const auto here = validate(test::sizedJob(1, 999), {"--target", "local"});
        QCOMPARE(here.status, 0);
        VERIFY_CONTAINS(
            here.out, "Short of room: Each instance of main needs 999 GPUs, and this computer has");
        VERIFY_CONTAINS(validate(test::sizedJob(1, 0, 1, 1), {"--target", "local"}).out,
                        "Fits now");

        scene.pai.server().setDown(true);
        VERIFY_CONTAINS(validate(test::sizedJob(1, 2)).out, "Unknown: Cannot reach");
        QCOMPARE(validate(test::sizedJob(1, 8)).status, 1);
    }

    void skusComeFromTheClusterItsCacheOrTheUser()
    {
        Scene scene;
        const auto set = [&](const QByteArrayList &arguments) {
            return scene.cli.run(QByteArrayList{"set", "-"} + arguments, test::sizedJob(1, 0));
        };
        const QByteArray two = test::sizedJob(1, 2, 10, 107828,
                                              "extras:\n  hivedScheduler:\n    taskRoles:\n      "
                                              "main:\n        skuNum: 2\n        skuType: DT\n");
        QCOMPARE(set({"roles.main.sku=DT:2", "--target", "pai"}).out, two);
        VERIFY_CONTAINS(set({"roles.main.sku=CPU:2", "--target", "pai"}).err, "The SKUs are: DT.");
        QCOMPARE(set({"roles.main.sku=DT:0", "--target", "pai"}).status, 1);
        scene.pai.server().setDown(true);
        QCOMPARE(set({"roles.main.sku=DT:2", "--target", "pai"}).out, two);

        VERIFY_CONTAINS(set({"roles.main.sku=DT:2"}).err, "sku add");
        QCOMPARE(
            scene.cli.run({"sku", "add", "DT", "--gpu", "1", "--cpu", "5", "--memory", "53914"})
                .status,
            0);
        QCOMPARE(set({"roles.main.sku=DT:2"}).out, two);
        QCOMPARE(scene.cli.run({"sku", "remove", "DT"}).status, 0);
        QCOMPARE(scene.cli.run({"sku", "list", "--json"}).json().array(), QJsonArray());
    }
};

JOBSMITH_TEST(TestSubmission)
#include "tst_Submission.moc"
