#include "formats/Redaction.h"
#include "support/Checks.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"

using namespace jobsmith;
using test::job;

class TestRedaction : public QObject
{
    Q_OBJECT

private slots:
    void leavesNoSecretAndRefillsExactly_data()
    {
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const char *name, const QByteArray &text) {
            QTest::newRow(name) << text;
        };
        row("plain", job() + "secrets:\n  key: CANARY # mine\n");
        row("nested", job() + "secrets: {a: [x, {b: 'CANARY'}]}\n");
        row("block", job() + "secrets:\n  key: |\n    one\n    CANARY\nextras: {}\n");
        row("through an alias", job() + "parameters: {p: &p CANARY}\nsecrets: {key: *p}\n");
        row("copy in a command",
            job(test::role("main", {"login CANARY"}), "secrets: {key: CANARY}\n"));
        row("registry password", job().replace("ubuntu", "ubuntu, auth: {password: CANARY}"));
        row("second document", job() + "---\nsecrets: {key: CANARY}\n");
        row("broken above", "a: [\nsecrets:\n  key: CANARY\nname: x\n");
        row("open quote", "secrets:\n  key: 'CANARY\nname: x\n");
        row("broken, with a block", "a: [\nsecrets:\n  key: |\n    one\n\n    CANARY\n  b: c\n");
        row("taken for an anchor", job() + "secrets:\n  key: &CANARY\n");
        row("taken for a key", job() + "secrets:\n  key: {CANARY}\n");
        row("taken for a comment", job() + "secrets:\n  key: start #CANARY\n  other: #CANARY2\n");
        row("commented out", job() + "secrets:\n  # old: CANARY\n  key: x\n  #older: 'CANARY2'\n");
        row("in a trailing comment", job() + "secrets:\n  k: newvalue # was CANARY\n");
        row("in a comment above", job() + "secrets:\n  # until May 1CANARY\n  k: newvalue\n");
        row("a commented-out block", "#secrets:\n#  k: CANARY\n#  b: |\n#    CANARY2\n" + job());
        row("a commented-out Secret", job() + "# kind: Secret\n# stringData:\n#   k: CANARY\n");
        row("a key in a comment", job() + "# export API_TOKEN=CANARY1234\n");
        row("a key in a command", job(test::role("main", {"export API_TOKEN=CANARY1234"})));
        row("a key by its name", job() + "parameters: {api_key: CANARY1234}\n");
        row("a key in broken text", "a: [\nb: https://bob:CANARY@host\n");
        row("a variable", "kind: Job\nenv: [{name: HF_TOKEN, value: CANARY1234}]\n");
        row("a private key", job()
                                 + "description: |\n  -----BEGIN PRIVATE KEY-----\n  CANARY\n  "
                                   "-----END PRIVATE KEY-----\n");
        row("broken flow", "secrets: {key: CANARY\n");
    }

    void leavesNoSecretAndRefillsExactly()
    {
        QFETCH(QByteArray, text);
        const JobFile file = JobFile::read(text);
        const Redaction redaction = redact(file);
        QVERIFY2(!redaction.text.contains("CANARY"), redaction.text.constData());
        QCOMPARE(refill(redaction, file), text);
        QVERIFY(!file.isReadable() || JobFile::read(redaction.text).isReadable());
        for (const Diagnostic &diagnostic : file.diagnostics())
            QVERIFY(!diagnostic.message.contains("CANARY"_L1));
    }

    void findsSecretsInHalfTypedText()
    {
        for (const char *text :
             {"secrets:\n  key:CANARY\n", "secrets:\n  k: a\n  k: CANARY\n  k: b\n",
              "secrets\n  k: CANARY\n", "a: [\n  auth:\n    password: CANARY\n",
              "a: [\nsecrets:\n  k: |\n    CANARY\n"}) {
            QVERIFY2(!redact(JobFile::read(text)).text.contains("CANARY"), text);
        }
    }

    void aBrokenTextGetsAllItsSecretsBackFromTheSavedOne()
    {
        const JobFile saved = JobFile::read(
            job().replace("ubuntu}", "ubuntu, auth: {\n      password: CANARY1\n    }}")
            + "secrets:\n  nested:\n    pem: |\n      CANARY2\n      more\n");
        const QByteArray broken = "a: [\n" + saved.text();
        const Redaction redaction = redact(JobFile::read(broken), saved.secrets());
        QVERIFY2(!redaction.text.contains("CANARY"), redaction.text.constData());
        QCOMPARE(refill(redaction, saved), broken);
    }

    void theWordAloneIsNoSecret()
    {
        const QByteArray text =
            job(test::role("main", {"echo \"secrets: loaded\"", "ls # secrets: later", "'open"}));
        QCOMPARE(redact(JobFile::read(text)).text, text);
        VERIFY_CONTAINS(redact(JobFile::read(job() + "secrets: {user: main}\n")).text, "  main:\n");
    }

    void findsACopyInOtherQuotes()
    {
        QVERIFY(!redact(JobFile::read("a: 'it''s CANARY'\nsecrets: {k: it's CANARY}\n"))
                     .text.contains("CANARY"));
    }

    void remembersSecretsWhoseKeyIsGone()
    {
        const JobFile before = JobFile::read("secrets: {key: CANARY}\n");
        QCOMPARE(redact(JobFile::read("secret: {key: CANARY}\n"), before.secrets()).text,
                 "secret: {key: secret-******}\n");
    }

    void leavesTheRestAlone()
    {
        const QByteArray text = job(test::role("main", {"echo 1 wordy <% $secrets.a %>"}),
                                    "secrets: {a: 1, b: word}\n");
        QCOMPARE(redact(JobFile::read(text)).text,
                 QByteArray(text).replace("a: 1, b: word", R"(a: "******", b: "******")"));
    }

    void leavesProseAlone()
    {
        const QByteArray text =
            "# secrets\n# These are kept elsewhere.\n# password: see the wiki\n" + job()
            + "secrets:\n  # From the settings page.\n  k: abcd # Rotate monthly\n";
        QCOMPARE(redact(JobFile::read(text)).text, QByteArray(text).replace("abcd", "\"******\""));
    }

    void aKeyThatHasMovedIsRefilledWithItsOwnValue()
    {
        const auto running = [](const QByteArrayList &commands) {
            return JobFile::read(job(test::role("main", commands)));
        };
        const JobFile saved = running({"A_TOKEN=first1234", "B_TOKEN=second1234"});
        const JobFile edited = running({"B_TOKEN=second1234", "C_TOKEN=third1234"});
        QCOMPARE(refill(redact(edited, saved.secrets()), saved),
                 running({"B_TOKEN=second1234", "C_TOKEN=secret-******"}).text());
    }
};

JOBSMITH_TEST(TestRedaction)
#include "tst_Redaction.moc"
