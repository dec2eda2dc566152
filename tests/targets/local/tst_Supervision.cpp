#include "support/Checks.h"
#include "support/Cli.h"
#include "support/Files.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"
#include "targets/local/SupervisorLock.h"

#include <QJsonArray>
#include <QRandomGenerator>

#include <csignal>
#include <future>

using namespace jobsmith;
using test::Cli;
using test::job;
using test::role;

namespace {

/// A duration that no other process on this computer sleeps for.
QByteArray uniqueSeconds()
{
    return "600." + QByteArray::number(QRandomGenerator::system()->generate());
}

/// Starts three sleepers: a child, an orphan in a session of its own, and one in the foreground.
QByteArray familyOfSleepers(const QByteArray &seconds, const QByteArray &first = "':'")
{
    const QByteArray sleep = "sleep " + seconds;
    return job(role("main", {first, sleep + " &", "(setsid " + sleep + " &)", sleep}));
}

void addIsolations()
{
    QTest::addColumn<QByteArray>("isolation");
    QTest::newRow("none") << "none"_ba;
    if (test::sandboxWorks())
        QTest::newRow("sandbox") << "sandbox"_ba;
}

} // namespace

class TestSupervision : public QObject
{
    Q_OBJECT

private slots:
    void helloWorldLearnsTwiceInARow()
    {
        const Cli cli;
        for (int round = 0; round < 2; ++round) {
            const Cli::Outcome outcome =
                cli.run({"submit", "--template", "hello-world", "--follow"});
            QCOMPARE(outcome.status, 0);
            const QByteArrayList lines = outcome.out.split('\n');
            QCOMPARE(cli.status(lines.first())["isolation"_L1],
                     test::sandboxWorks() ? u"sandbox"_s : u"none"_s);

            QList<double> losses;
            for (const QByteArray &line : lines) {
                if (line.startsWith("epoch="))
                    losses.append(line.split(' ')[1].sliced(5).toDouble());
            }
            QCOMPARE(losses.size(), 20);
            QVERIFY(std::is_sorted(losses.rbegin(), losses.rend())
                    && losses.last() < losses.first() / 2);
        }
    }

    void stopEndsTheWholeTree_data() { addIsolations(); }

    void stopEndsTheWholeTree()
    {
        QFETCH(QByteArray, isolation);
        const Cli cli;
        const QByteArray seconds = uniqueSeconds();
        const QByteArray id = cli.submit(familyOfSleepers(seconds), {"--isolation", isolation});
        QTRY_COMPARE(test::processesWith("sleep\0"_ba + seconds).size(), 3);
        QTRY_COMPARE(cli.status(id)["state"_L1], u"running"_s);

        QCOMPARE(cli.run({"stop", id}).status, 0);
        QCOMPARE(test::processesWith(seconds).size(), 0);
        QCOMPARE(cli.status(id)["state"_L1], u"stopped"_s);
        QCOMPARE(cli.run({"wait", id}).status, 1);
        QCOMPARE(cli.run({"stop", id}).status, 0);
    }

    void aTaskThatIgnoresTheRequestIsKilled()
    {
        const Cli cli;
        const QByteArray seconds = uniqueSeconds();
        const QByteArray id = cli.submit(familyOfSleepers(seconds, "trap '' TERM"));
        QTRY_COMPARE(test::processesWith("sleep\0"_ba + seconds).size(), 3);
        QCOMPARE(cli.run({"stop", id}).status, 0);
        QCOMPARE(test::processesWith(seconds).size(), 0);
    }

    void nothingOutlivesAFinishedTask()
    {
        const Cli cli;
        const QByteArray seconds = uniqueSeconds();
        const QByteArray id = cli.submit(job(role("main", {"(setsid sleep " + seconds + " &)"})));
        QCOMPARE(cli.run({"wait", id}).status, 0);
        QCOMPARE(test::processesWith(seconds).size(), 0);
    }

    void nothingOutlivesAKilledLauncher()
    {
        const Cli cli;
        const QByteArray seconds = uniqueSeconds();
        const QByteArray launcher = "$(cut -d' ' -f6 /proc/self/stat)"; // It leads the session.
        cli.wait(cli.submit(
            job(role("main", {"sleep " + seconds + " &", "kill -KILL " + launcher, "wait"}))));
        QTRY_COMPARE(test::processesWith(seconds).size(), 0);
    }

    void aLostSupervisorIsReported_data() { addIsolations(); }

    void aLostSupervisorIsReported()
    {
        QFETCH(QByteArray, isolation);
        const Cli cli;
        const QByteArray seconds = uniqueSeconds();
        const QByteArray id = cli.submit(familyOfSleepers(seconds), {"--isolation", isolation});
        QTRY_COMPARE(test::processesWith("sleep\0"_ba + seconds).size(), 3);

        const auto supervisor =
            local::SupervisorLock::holder(cli.home() + "/runs/"_L1 + QString::fromUtf8(id));
        QVERIFY(supervisor > 0);
        ::kill(*supervisor, SIGKILL);
        QTRY_COMPARE(cli.run({"list", "--json"}).json()[0]["state"_L1], u"unknown"_s);
        const Cli::Outcome waited = cli.run({"wait", id});
        QCOMPARE(waited.status, 1);
        VERIFY_CONTAINS(waited.err, "supervisor is gone");
        QTRY_COMPARE(test::processesWith(seconds).size(), 0);
    }

    void manySubmitsAtOnceShareANewHistory()
    {
        const Cli cli;
        std::vector<std::future<QByteArray>> ids(8);
        for (auto &id : ids)
            id = std::async(std::launch::async, [&] { return cli.submit(job()); });
        for (auto &id : ids)
            QCOMPARE(cli.run({"wait", id.get()}).status, 0);
        QCOMPARE(cli.run({"list"}).out.count("succeeded"), 8);
    }

    void followingSaysWhoseLineItIs()
    {
        const Cli::Outcome outcome =
            Cli().run({"submit", "-", "--isolation", "none", "--follow"},
                      job(role("w", {"printf \"task $PAI_TASK_INDEX\""}, {}, 2)));
        VERIFY_CONTAINS(outcome.out, "\n[w 0] task 0\n");
        VERIFY_CONTAINS(outcome.out, "\n[w 1] task 1\n");
    }

    void whatCannotRunLeavesNoRun()
    {
        Cli cli;
        const QByteArrayList submit{"submit", "-", "--isolation", "none"};
        VERIFY_CONTAINS(cli.run(submit, job(role("main", {"ls"}, {}, 1'000'000))).err, "limit");
        VERIFY_CONTAINS(cli.run(submit, job() + "secrets: {k: '******'}\n").err, "error: -:13:14");
        VERIFY_CONTAINS(cli.run(submit, job() + "bad: key\n").err, "Unknown key");
        VERIFY_CONTAINS(cli.run(submit + QByteArrayList{"--dry-run"}, job()).out, "echo hi");
        QCOMPARE(cli.run({"list", "--json"}).out, "[]\n");

        cli.setVariable("JOBSMITH_HOME", test::writeFile(cli.path(u"file"_s), {}));
        VERIFY_CONTAINS(cli.run(submit, job()).err, "Cannot make the folder");
    }
};

JOBSMITH_TEST(TestSupervision)
#include "tst_Supervision.moc"
