#include "support/Checks.h"
#include "support/Cli.h"
#include "support/FakePai.h"
#include "support/FakeValohai.h"
#include "support/Files.h"
#include "support/PrivateKeyring.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"

using namespace jobsmith;

class TestLeaks : public QObject
{
    Q_OBJECT

private slots:
    void noEncodingOfASecretReachesTheLog()
    {
        const test::Cli cli;
        const QByteArray inPython =
            "python3 -c 'import sys, json, urllib.parse as u; s = sys.argv[1]; "
            "print(u.quote(s), json.dumps(s), s.encode())' $S";
        const QByteArray id = cli.submit(
            test::job(test::role("main", {"S='<% $secrets.k %>'", "printf %s $S | base64",
                                          "printf u:%s $S | base64 -w 12",
                                          "echo $S | grep --color=always 773", inPython}),
                      "secrets: {k: CANARY+é@7731zq}\n"));
        cli.wait(id);
        QCOMPARE(cli.log(id), "******\ndTp******\n******\n****** \"******\" b'******'\n");
    }

    void anUndeclaredKeyIsASecretEverywhere_data()
    {
        QTest::addColumn<QByteArray>("text");
        const QByteArray command =
            "echo hf_CANARYabcdefghijklmnopqrstuvwxyz0123 https://bob:CANARYpw@host";
        QTest::newRow("OpenPAI") << test::job(test::role("main", {command}));
        QTest::newRow("Valohai") << QByteArray("- step: {name: s, image: i, command: '" + command
                                               + "'}\n");
        QTest::newRow("Kubernetes")
            << "apiVersion: batch/v1\nkind: Job\nmetadata: {name: j}\nspec:\n  template:\n    "
               "spec:\n"
               "      restartPolicy: Never\n      containers:\n      - name: m\n        image: i\n"
               "        command: [sh, -c, 'echo $API_KEY https://bob:$DB_PASSWORD@host']\n"
               "        env: [{name: API_KEY, value: CANARY1234}, {name: DB_PASSWORD, value: CANARY5678}]\n"_ba;
    }

    void anUndeclaredKeyIsASecretEverywhere()
    {
        QFETCH(QByteArray, text);
        const test::Cli cli;
        QVERIFY(!cli.run({"submit", "-", "--isolation", "none", "--dry-run"}, text)
                     .out.contains("CANARY"));
        const QByteArray id = cli.submit(text);
        cli.wait(id);
        QCOMPARE(cli.log(id), "****** https://bob:******@host\n");
        QCOMPARE(cli.run({"template", "save", "-", "mine"}, text).status, 0);
        QCOMPARE(test::filesHolding(cli.home(), "CANARY"), QStringList());

        const test::Cli::Outcome clone = cli.run({"clone", id});
        QCOMPARE(clone.status, 1);
        VERIFY_CONTAINS(cli.run({"submit", "-", "--isolation", "none"}, clone.out).err,
                        "Enter it again");
    }

    void aSubmitThatIsKilledAsItSendsKeepsTextAndSecrets()
    {
        SKIP_WITHOUT_REFERENCE();
        if (test::lacksProgram("gnome-keyring-daemon"))
            QSKIP("gnome-keyring is not installed.");
        test::Cli cli;
        const test::PrivateKeyring keyring(cli);
        QTRY_COMPARE(cli.run({"secret", "set", "probe"}, "x").status, 0);
        test::FakePai pai;
        pai.addTo(cli);
        pai.intercept("POST /jobs", [&](const test::Request &request) {
            cli.kill();
            return pai.answer(request);
        });
        const QByteArray text = test::job(test::role("main", {"echo <% $secrets.k %>"}),
                                          "secrets: {k: CANARY} # mine\n");
        QCOMPARE(cli.run({"submit", "-", "--target", "pai"}, text).status, -1);

        pai.setJob(u"sample"_s, "job-detail-succeeded");
        pai.logs[u"all"_s] = "CANARY";
        QCOMPARE(cli.run({"logs", "sample", "--target", "pai"}).out, "******");
        VERIFY_CONTAINS(cli.run({"clone", "sample", "--target", "pai"}).out, "{k: CANARY} # mine");
    }

    void theLogOfAnExecutionWhoseSenderWasKilledStaysOffTheDisk()
    {
        const test::Cli cli;
        test::FakeValohai server;
        server.addTo(cli);
        server.intercept = [&](const test::Request &) {
            if (!server.received("POST", "/executions/").isEmpty())
                cli.kill();
            return std::nullopt;
        };
        cli.run({"submit", "-", "--target", "vh", "--yes"},
                "- step: {name: s, image: i, command: echo token=CANARY1234}\n");
        server.intercept = {};
        server.say(u"CANARY1234"_s);
        QCOMPARE(cli.run({"logs", "1", "--target", "vh"}).out, "CANARY1234\n");
        QCOMPARE(test::filesHolding(cli.home(), "CANARY"), QStringList());
    }
};

JOBSMITH_TEST(TestLeaks)
#include "tst_Leaks.moc"
