#include "logs/LogShortening.h"
#include "runs/DiskUse.h"
#include "support/Checks.h"
#include "support/Cli.h"
#include "support/Files.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"

#include <QDir>

using namespace jobsmith;

class TestDiskUse : public QObject
{
    Q_OBJECT

private slots:
    void theCapTakesTheOldestFinishedLogsAndNothingElse()
    {
        const test::Cli cli;
        const auto run = [&](const QByteArray &then) {
            return cli.submit(test::job(test::role("main", {"seq 300000 | tee mine.log", then})));
        };
        const QByteArray running = run("sleep 600");
        const QByteArray oldest = run("'true'");
        cli.wait(oldest);
        const QByteArray newer = run("'true'");
        cli.wait(newer);
        const qsizetype size = cli.log(newer).size();
        QTRY_COMPARE(cli.run({"disk", "--json"}).json()["logBytes"_L1].toInteger(), 3 * size);

        QCOMPARE(cli.run({"disk", "--cap", "0.005", "--json"}).json()["logCapBytes"_L1], 5'000'000);
        QVERIFY(cli.log(oldest).startsWith("[jobsmith] A clean-up")
                && cli.log(oldest).endsWith("\n300000\n"));
        QCOMPARE(cli.log(newer).size(), size);

        // The end of a run applies it too.
        cli.wait(run("'true'"));
        QTRY_VERIFY(cli.log(newer).size() <= keptLogBytes);
        QCOMPARE(cli.log(running).size(), size);
        QCOMPARE(test::filesHolding(cli.home(), "1\n2\n3\n").filter(u"mine.log"_s).size(), 4);
    }

    void inputsStayWhileARunMayNeedThem()
    {
        const test::Cli cli;
        const QByteArray id = cli.submit(test::job(test::role("main", {"sleep 600"})));
        QDir().mkpath(inputCacheOf(cli.home()));
        test::writeFile(inputCacheOf(cli.home()) + "/digest"_L1, "data");
        QCOMPARE(cli.run({"disk", "--clean", "0", "--json"}).json()["inputBytes"_L1], 4);
        cli.run({"stop", id});
        QCOMPARE(cli.run({"disk", "--clean", "0", "--json"}).json()["freedBytes"_L1], 4);
    }
};

JOBSMITH_TEST(TestDiskUse)
#include "tst_DiskUse.moc"
