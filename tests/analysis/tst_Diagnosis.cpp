#include "analysis/Diagnosis.h"
#include "support/Checks.h"
#include "support/Cli.h"
#include "support/FakePai.h"
#include "support/Files.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"

#include <QJsonArray>

using namespace jobsmith;

using test::job;
using test::role;

class TestDiagnosis : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    Diagnosis diagnose(const QByteArray &log, const QString &verdict = {})
    {
        return Diagnosis::of(verdict, {test::writeFile(m_folder.filePath(u"log"_s), log)});
    }

private slots:
    void aRuleQuotesItsLine_data()
    {
        QTest::addColumn<QString>("rule");
        QTest::addColumn<QByteArray>("line");
        auto add = [count = 0](const char *rule, const char *line) mutable {
            QTest::addRow("%s %d", rule, ++count) << QString::fromLatin1(rule) << QByteArray(line);
        };

        add("gpu-memory", "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB");
        add("gpu-memory",
            "OOM when allocating tensor with shape[9] on /job:localhost/device:GPU:0");
        add("shared-memory", "ERROR: Unexpected bus error encountered in worker. This might be "
                             "caused by insufficient shared memory (shm).");
        add("shared-memory",
            "RuntimeError: unable to write to file </torch_12_34_0>: No space left on device (28)");
        add("memory", "MemoryError");
        add("memory", "numpy.core._exceptions._ArrayMemoryError: Unable to allocate 7.28 TiB");
        add("killed", "/dev/fd/9: line 1:    17 Killed                  python3 train.py");
        add("image",
            "Error: initializing source docker://x:9: reading manifest 9: manifest unknown");
        add("port", "OSError: [Errno 98] Address already in use");
        add("command", "/dev/fd/9: line 1: pyhton: command not found");
        add("command", "sh: 1: pyhton: not found");
        add("version",
            "ImportError: /lib/libc.so.6: version `GLIBC_2.38' not found (required by x.so)");
        add("version", "AttributeError: module 'tensorflow' has no attribute 'Session'");
        add("module", "ModuleNotFoundError: No module named 'sklearn'");
        add("preparation", "curl: (6) Could not resolve host: data.example.com");
        add("preparation", "ERROR: No matching distribution found for torch==0.1");
        add("job-file", "/dev/fd/9: line 2: unexpected EOF while looking for matching `\"'");
        add("evicted", "The node was low on resource: memory.");
    }

    void aRuleQuotesItsLine()
    {
        QFETCH(QByteArray, line);
        const Diagnosis found = diagnose("start\n\x1b[31m" + line + "\x1b[0m\r\n\ncleaning up\n");
        QTEST(found.rule, "rule");
        QCOMPARE(found.quote.toUtf8(), line);
        QCOMPARE(found.line, 6);
        QVERIFY(!found.title.isEmpty() && !found.remedy.isEmpty());
    }

    void withoutAMatchThereIsNoGuess()
    {
        const Diagnosis found =
            diagnose("one\n\ntwo\n", u"Task main 0 failed with exit code 137."_s);
        QCOMPARE(found, (Diagnosis{.lastLines = {u"one"_s, u"two"_s}}));
    }

    void whatTheProgramHasSurvivedIsNotBlamed()
    {
        const QByteArray survived = "nvidia-smi: command not found\n";
        const QByteArray traceback =
            "Traceback (most recent call last):\n  File \"a.py\", line 1\n";
        QCOMPARE(diagnose(survived + traceback + "ValueError: no\n").rule, QString());
        const QByteArray cause = survived + traceback + "RuntimeError: CUDA out of memory.\n";
        QCOMPARE(diagnose(cause + traceback + "torch.errors.ChildFailedError: \n").rule,
                 u"gpu-memory"_s);
        QCOMPARE(
            diagnose(cause
                     + "\nDuring handling of the above exception, another exception occurred:\n\n"
                     + traceback + "KeyError: 1\n")
                .rule,
            u"gpu-memory"_s);
    }

    void theTargetsVerdictOutranksTheLog()
    {
        const QString verdict =
            u"Task w 0 failed. Evicted: The node was low on resource: memory."_s;
        const Diagnosis found = diagnose("x: command not found\n", verdict);
        QCOMPARE(found.rule, u"evicted"_s);
        QCOMPARE(found.quote, verdict);
        QVERIFY(!found.line);
    }

    void realFailuresAreExplained_data()
    {
        QTest::addColumn<QByteArray>("command");
        QTest::addColumn<QString>("rule");
        QTest::newRow("command") << "pyhton train.py"_qba << u"command"_s;
        QTest::newRow("memory") << "python3 -c 'bytearray(1 << 60)'"_qba << u"memory"_s;
        QTest::newRow("killed") << "python3 -c 'import os; os.kill(os.getpid(), 9)'"_qba
                                << u"killed"_s;
        QTest::newRow("version") << "python3 -c 'from collections import Mapping'"_qba
                                 << u"version"_s;
        QTest::newRow("download")
            << "python3 -c 'import urllib.request as r; r.urlopen(\"http://127.0.0.1:1\")'"_qba
            << u"preparation"_s;
        QTest::newRow("port")
            << "python3 -c 'import socket as s; a = s.create_server((\"127.0.0.1\", 0)); s.create_server(a.getsockname())'"_qba
            << u"port"_s;
        QTest::newRow("quote") << "echo \"open"_qba << u"job-file"_s;
    }

    void realFailuresAreExplained()
    {
        QFETCH(QByteArray, command);
        const test::Cli cli;
        const QByteArray id = cli.submit(job(role("main", {command})));
        cli.wait(id);
        QTEST(cli.run({"diagnose", id, "--json"}).json()["rule"_L1].toString(), "rule");
    }

    void theTaskThatFailedFirstIsBlamed()
    {
        const test::Cli cli;
        const QByteArray tolerant = "completion: {minFailedInstances: -1}";
        const QByteArray id = cli.submit(
            job(role("late", {"until [ -e done ]; do sleep 0.1; done", "sleep 0.5", "exit 1"})
                + role("early", {"echo the cause", "touch done", "exit 2"}, tolerant)),
            {"--isolation", "none", "--workdir", "bin"});
        cli.wait(id);
        VERIFY_CONTAINS(cli.run({"diagnose", id}).out,
                        "The last lines of task early 0:\n  the cause\n");
        VERIFY_CONTAINS(
            cli.run({"diagnose", cli.wait(cli.submit(job()))["id"_L1].toString().toUtf8()}).err,
            "has not failed");
    }

    void aRecordedFailureOnOpenPaiIsExplained()
    {
        SKIP_WITHOUT_REFERENCE();
        const test::Cli cli;
        test::FakePai pai;
        pai.addTo(cli);
        pai.setJob(u"big"_s, "job-detail-failed-out-of-memory");
        pai.setJob(u"typo"_s, "job-detail-failed-command-not-found");
        pai.logs[u"all"_s] = "user.sh: line 3: pyhton: command not found\n";
        const auto ruleOf = [&](const char *name) {
            return cli.run({"diagnose", name, "--target", "pai", "--json"}).json()["rule"_L1];
        };
        QCOMPARE(ruleOf("big"), u"memory"_s);
        QCOMPARE(ruleOf("typo"), u"command"_s);
    }
};

JOBSMITH_TEST(TestDiagnosis)
#include "tst_Diagnosis.moc"
