#include "logs/LogCompression.h"
#include "logs/LogMirror.h"
#include "logs/LogSearch.h"
#include "logs/LogShortening.h"
#include "runs/DiskUse.h"
#include "runs/RunStore.h"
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
    void finishedLogsAreCompressedAndStayWhole()
    {
        const test::Cli cli;
        const QByteArray id = cli.submit(test::job(
            test::role("main", {"echo loss=0.25", "seq 300000 | sed s/^/line-/", "exit 3"}),
            "jobRetryCount: 1\n"));
        cli.wait(id);
        const QString path = RunStore(cli.home()).logPath(QString::fromLatin1(id), 0);
        QTRY_VERIFY(!QFile::exists(path));

        const test::Cli::Outcome capped = cli.run({"disk", "--cap", "0.001", "--json"});
        const QByteArray log = cli.log(id);
        QCOMPARE(log.count("\nline-"), 600000);
        QCOMPARE_LT(capped.json()["logBytes"_L1].toInteger(), log.size() / 5);
        QVERIFY(log.endsWith(cli.run({"logs", id, "--attempt", "2"}).out.prepend("again.\n")));
        QCOMPARE(cli.run({"metrics", id}).json()["loss"_L1][0], 0.25);
        QCOMPARE(countMatchingLines({path}, {u"line-29999"_s}, neverCancelled), 22);

        QProcess zstd;
        zstd.start(u"zstd"_s, {u"-dc"_s, compressedPathOf(path)});
        QVERIFY(zstd.waitForFinished());
        QVERIFY(zstd.readAllStandardOutput() == log);
    }

    void onlyACleanUpShortensLogsAndOnlyFinishedOnes()
    {
        const test::Cli cli;
        const auto run = [&](const QByteArray &then) {
            return cli.submit(test::job(test::role("main", {"seq 300000 | tee mine.log", then})));
        };
        const QByteArray running = run("sleep 600");
        const QByteArray finished = run("'true'");
        cli.wait(finished);
        const qsizetype size = cli.log(finished).size();
        QTRY_COMPARE(cli.log(running).size(), size);
        VERIFY_CONTAINS(cli.run({"disk", "--cap", "0.001"}).err, "more than their cap");
        cli.run({"disk", "--clean", "1"});
        QCOMPARE(cli.log(finished).size(), size);

        const QJsonDocument use = cli.run({"disk", "--clean", "0", "--json"}).json();
        QVERIFY(cli.log(finished).startsWith("[jobsmith] A clean-up")
                && cli.log(finished).endsWith("\n300000\n"));
        QCOMPARE(cli.log(running).size(), size);
        QCOMPARE(use["workBytes"_L1].toInteger(), 2 * size);
        QCOMPARE_GT(use["totalBytes"_L1].toInteger(), 3 * size);
    }

    void aCompressedCopyCanGrowAgain()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath(u"copy.log"_s);
        const LogMirror mirror(path);
        const QByteArray start = "a line\n"_ba.repeated(100'000);
        VERIFY_OK(mirror.append({}, start, {1}));
        compressLog(path);
        QVERIFY(!QFile::exists(path));
        QCOMPARE(mirror.append(mirror.mark(), "more\n", {2}), true);
        QVERIFY(test::contentOf(path) == start + "more\n");
        QVERIFY(!QFile::exists(compressedPathOf(path)));
    }

    void aDamagedFrameCostsOnlyItself()
    {
        const QTemporaryDir folder;
        const QString path =
            test::writeFile(folder.filePath(u"a.log"_s), "a line\n"_ba.repeated(100'000));
        compressLog(path);
        test::writeFile(compressedPathOf(path),
                        test::contentOf(compressedPathOf(path)).replace(12, 4, "oops"));
        QCOMPARE(countMatchingLines({path}, {u"damaged"_s}, neverCancelled), 1);
        QCOMPARE_GT(countMatchingLines({path}, {u"a line"_s}, neverCancelled), 60'000);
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
