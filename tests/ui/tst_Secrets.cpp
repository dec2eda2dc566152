#include "support/Checks.h"
#include "support/ClusterScene.h"
#include "support/PrivateKeyring.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"
#include "ui/code/CodeLook.h"

#include <QLineEdit>

#include <csignal>

using namespace jobsmith;
using test::job;
using test::role;
using test::TestWindow;

namespace {

QByteArray withCanary()
{
    return job(
        role("main", {"echo <% $secrets.key %> | rev", "echo <% $secrets.key %> # CANARY-1"}),
        "secrets:\n  key: CANARY-1\n");
}

void verifyHidden(const QString &text)
{
    QVERIFY2(!text.isEmpty() && !text.contains("CANARY"_L1), qPrintable(text));
}

} // namespace

class TestSecrets : public QObject
{
    Q_OBJECT

private slots:
    // A process keeps the first bus that it finds, so this one's keyring serves all tests here.
    void initTestCase()
    {
        if (test::lacksProgram("gnome-keyring-daemon"))
            return;
        m_keyring.emplace(m_keyringFolder);
        qputenv("DBUS_SESSION_BUS_ADDRESS", test::PrivateBus::addressFor(m_keyringFolder).toUtf8());
        QTRY_COMPARE_WITH_TIMEOUT(m_keyringFolder.run({"secret", "set", "probe"}, "x\n").status, 0,
                                  30'000);
    }

    // GLib ends a process whose bus has gone.
    void cleanupTestCase() { std::signal(SIGTERM, SIG_IGN); }

    void aCanaryIsOnScreenOnlyWhenAskedFor()
    {
        const test::Cli cli;
        TestWindow ui(cli);
        const QString path = ui.open(withCanary());
        ui.click("YAML Config");
        verifyHidden(ui.textOf("YAML text"));
        ui.choose("Isolation", "None");
        ui.click("Preview");
        QTRY_VERIFY(ui.find("What will be run"));
        verifyHidden(ui.textOf("What will be run"));
        ui.clickTab("Parts of the job", 1);
        QCOMPARE(ui.textOf("Final script"),
                 u"echo <% $secrets.key %> | rev\necho <% $secrets.key %>\n"_s);
        ui.click("Close");

        ui.click("Secrets");
        ui.fill("Secret 1", "CANARY-2");
        verifyHidden(ui.textOf("YAML text"));
        test::writeFile(path,
                        withCanary().replace("CANARY-1", "CANARY-3").replace("sample", "theirs"));
        QTRY_VERIFY(ui.find("Compare"));
        ui.click("Compare");
        QCOMPARE(ui.textOf("Differences"), u"@@ 2\n-name: theirs\n+name: sample\n"_s);
        ui.click("Close");

        ui.click("Edit");
        const auto isCovered = [&] {
            return ui.get<CodeEditor>("YAML text")
                       .SendScintilla(QsciScintilla::SCI_INDICATORVALUEAT,
                                      codeLook::indicatorOf(CodeEditor::Mark::Secret),
                                      long(ui.documentText().indexOf("CANARY-2")))
                   != 0;
        };
        QVERIFY(isCovered());
        ui.click("Show the values");
        QVERIFY(!isCovered());
        VERIFY_CONTAINS(ui.textOf("YAML text"), u"key: CANARY-2"_s);
        QCOMPARE(ui.get<QLineEdit>("Secret 1").displayText(), u"CANARY-2"_s);
    }

    void aCanaryReachesNoDraftHistoryTemplateOrDiagnostic()
    {
        const test::Cli cli;
        TestWindow ui(cli);
        ui.open(withCanary());
        ui.click("Secrets");
        ui.fill("Secret 1", "CANARY&2");
        const JobFile file = JobFile::read(ui.documentText());
        for (const Diagnostic &problem : file.diagnostics())
            verifyHidden(problem.message);
        VERIFY_CONTAINS(ui.remarkOf("Secret 1"), u"HTML-escaped"_s);
        ui.fill("Secret 1", "CANARY-1");
        ui.fill("Job name", "other");
        QTRY_COMPARE(test::filesHolding(cli.home(), "name: other").size(), 1);
        ui.click("Save to Templates");
        ui.click("Save");
        QCOMPARE(test::filesHolding(cli.home(), "name: other").size(), 2);
        ui.choose("Isolation", "None");
        ui.click("Submit");
        TRY_CONTAINS(ui.textIfShown("Run state"), "Succeeded"_L1);
        QCOMPARE(test::filesHolding(cli.home(), "1-YRANAC").size(), 1); // The task did get it.
        QCOMPARE(test::filesHolding(cli.home(), "CANARY"), QStringList());
    }

    void aKeptSecretLeavesTheFileAndStillArrives()
    {
        if (!m_keyring)
            QSKIP("gnome-keyring is not installed.");
        const test::Cli cli;
        TestWindow ui(cli);
        ui.open(withCanary().replace(" # CANARY-1", ""));
        ui.click("Secrets");
        ui.click("Keychain of Secret 1");
        TRY_CONTAINS(ui.textIfShown("Secret 1"), "keychain:key-"_L1);
        const QByteArray text = ui.documentText();
        QVERIFY(!text.contains("CANARY"));

        QByteArray id = cli.submit(text);
        cli.wait(id);
        QCOMPARE(cli.log(id), "1-YRANAC\n******\n");
        QCOMPARE(cli.run({"clone", id}).out, QByteArray(text).replace("sample", "sample-2"));

        cli.run({"secret", "remove", ui.textOf("Secret 1").toUtf8()});
        VERIFY_CONTAINS(cli.run({"submit", "-", "--isolation", "none"}, text).err,
                        "-:15:8: Your keychain");
        ui.click("Keychain of Secret 1");
        ui.fill("Value", "CANARY-2\n");
        QTRY_VERIFY(!ui.find("Store"));
        id = cli.submit(text);
        cli.wait(id);
        QCOMPARE(cli.log(id), "2-YRANAC\n******\n");
        QCOMPARE(test::filesHolding(cli.home(), "CANARY"), QStringList());
    }

    void aClusterGetsTheKeptValueAndItsLogIsMasked()
    {
        SKIP_WITHOUT_REFERENCE();
        if (!m_keyring)
            QSKIP("gnome-keyring is not installed.");
        test::FakePai pai;
        const test::Cli cli;
        pai.addTo(cli);
        cli.run({"secret", "set", "team"}, "CANARY-4\n");
        const QByteArray id =
            cli.submit(job() + "secrets:\n  key: keychain:team\n", {"--target", "pai"});
        QCOMPARE(pai.received("POST /jobs").first().body,
                 job() + "secrets:\n  key: \"CANARY-4\"\n");
        pai.setJob(u"sample"_s, "job-detail-succeeded");
        pai.logs[u"all"_s] = "CANARY-4";
        QCOMPARE(cli.log(id), "******");
        QCOMPARE(test::filesHolding(cli.home(), "CANARY"), QStringList());
    }

    void withoutAKeychainNothingPretendsToBeKept()
    {
        test::Cli cli;
        cli.setVariable("DBUS_SESSION_BUS_ADDRESS", u"unix:path=/nonexistent"_s);
        const test::Cli::Outcome outcome = cli.run({"secret", "set", "a"}, "CANARY\n");
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.err, "No keychain");
    }

private:
    test::Cli m_keyringFolder;
    std::optional<test::PrivateKeyring> m_keyring;
};

JOBSMITH_TEST(TestSecrets)
#include "tst_Secrets.moc"
