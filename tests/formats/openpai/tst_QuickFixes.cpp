#include "formats/JobFile.h"
#include "formats/KeyLikeText.h"
#include "support/Checks.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"

using namespace jobsmith;
using test::job;
using test::jobRunning;
using test::role;

class TestQuickFixes : public QObject
{
    Q_OBJECT

private slots:
    void aFixLeavesNoProblem_data()
    {
        QTest::addColumn<QByteArray>("broken");
        QTest::addColumn<QByteArray>("mended");
        QTest::newRow("key") << job().replace("commands", "comands") << job();
        QTest::newRow("value") << job().replace("job\n", "jobs\n") << job();
        QTest::newRow("prerequisite") << job().replace("Image: image", "Image: imag") << job();
        QTest::newRow("quoted number") << job().replace("cpu: 1", "cpu: '1'") << job();
        QTest::newRow("number as text")
            << job().replace("sample", "123") << job().replace("sample", "'123'");
        QTest::newRow("gpu") << job().replace(", gpu: 0", "") << job();
        QTest::newRow("instances")
            << job().replace("    instances: 1\n", "")
            << job().replace("    instances: 1\n", "") + "    instances: 1\n";
        QTest::newRow("role name") << job(role("Ps_A", {"echo $PAI_RESOURCE_Ps_A"}))
                                   << job(role("psa", {"echo $PAI_RESOURCE_psa"}));
        QTest::newRow("variable") << jobRunning("echo $PAI_JOB_NAM")
                                  << jobRunning("echo $PAI_JOB_NAME");
        QTest::newRow("tag") << jobRunning("ls <% $parameters.rat %>", "parameters: {rate: 1}\n")
                             << jobRunning("ls <% $parameters.rate %>", "parameters: {rate: 1}\n");
        QTest::newRow("retyped") << jobRunning("ls <% $parameters.v %>", "parameters: {v: 1.10}\n")
                                 << jobRunning("ls <% $parameters.v %>",
                                               "parameters: {v: \"1.10\"}\n");
        QTest::newRow("cut") << jobRunning("echo 'a #b'") << jobRunning("\"echo 'a #b'\"");
        QTest::newRow("task retries")
            << job(role("main", {"ls"}, "taskRetryCount: 1"))
            << job(role("main", {"ls"}, "taskRetryCount: 1"), "extras:\n  gangAllocation: false\n");
        QTest::newRow("key in a command") << jobRunning("export API_KEY=abcd1234efgh")
                                          << jobRunning("export API_KEY=<% $secrets.api_key %>",
                                                        "secrets:\n  api_key: abcd1234efgh\n");
        QTest::newRow("key as a parameter")
            << jobRunning("ls", "parameters:\n  password: abcd1234efgh\n")
            << jobRunning("ls",
                          "parameters:\n  password: <% $secrets.password %>\nsecrets:\n  password: "
                          "abcd1234efgh\n");
    }

    void aFixLeavesNoProblem()
    {
        QFETCH(QByteArray, broken);
        QFETCH(QByteArray, mended);
        const JobFile file = JobFile::read(broken);
        QCOMPARE(file.diagnostics().size(), 1);
        QCOMPARE(file.quickFix(file.diagnostics().first()).value_or(QuickFix()).text, mended);
        QVERIFY(JobFile::read(mended).diagnostics().isEmpty());
    }

    void aWrittenOutPasswordMovesToTheSecrets()
    {
        const JobFile file = JobFile::read(
            job().replace("ubuntu", "ubuntu, auth: {username: me, password: CANARY}"));
        const JobFile mended =
            JobFile::read(file.quickFix(file.diagnostics().first()).value_or(QuickFix()).text);
        QVERIFY(mended.diagnostics().isEmpty());
        QCOMPARE(mended.text().count("CANARY"), 1);
        QCOMPARE(mended.fieldText({Field::RegistryPassword}), u"CANARY"_s);
    }

    void variablesThatAreNoTrap()
    {
        for (const char *command :
             {"echo ${PAI_MINE:-x}", "PAI_MINE=1; echo $PAI_MINE",
              "eval echo \\$PAI_HOST_IP_main_$i", "echo $PAI_main_0_ssh_PORT $PAI_WORK_DIR"})
            QVERIFY2(JobFile::read(jobRunning(command)).diagnostics().isEmpty(), command);
        for (const char *command :
             {"echo $PAI_HOST_IP_main_1", "echo ${PAI_DATA_DIR}", "echo $PAI_PORT_LIST_main_0_web"})
            QCOMPARE(JobFile::read(jobRunning(command)).diagnostics().value(0).code,
                     "variable-unset"_L1);
    }

    void keyLikeText_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("key");
        QTest::addColumn<QByteArray>("after");
        const auto row = [](const char *name, const QByteArray &before, const QByteArray &key = {},
                            const QByteArray &after = {}) {
            QTest::newRow(name) << before << key << after;
        };
        row("AWS", "aws configure set id ", "AKIA" + QByteArray(16, 'Q'));
        row("GitHub", "git clone https://", "ghp_" + QByteArray(36, 'a'), "@host/x");
        row("Hugging Face", "login ", "hf_" + QByteArray(34, 'b'));
        row("address", "curl ftp://me:", "letmein", "@host/");
        row("flag", "mount --password '", "Tr0ub4dor#3$x", "'");
        row("wandb", "wandb login ", QByteArray("0123456789abcdef").repeated(2));
        for (const char *prefix :
             {"gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "xoxb-", "AIza", "sk-1"})
            row(prefix, "use ", prefix + QByteArray(30, 'q'));
        for (const char *name :
             {"TOKEN=", "passwd: ", "Secret ", "api-key=", "x?sig=", "Bearer ", "account_key = "})
            row(name, name, "q1q2q3q4");
        row("temporary AWS", "use ", "ASIA" + QByteArray(16, 'Q'));
        row("JWT", "use ", "eyJqqqqqqqqqq.eyJqqqqqqqqqq.q");
        row("PEM", "use ", "-----BEGIN EC PRIVATE KEY-----");
        row("a variable", "export TOKEN=$OTHER_TOKEN_2");
        row("a tag", "curl https://me:<% $secrets.password1 %>@host/");
        row("a tokenizer", "train --tokenizer bert-base-2024 --max-tokens 10000000");
        row("a path", "train --token /run/secrets/token1");
        row("a commit", "git reset --hard 62bf6fc0bb2b41a4fb851909c132647a7e0774b0");
        row("code", "token = base64.b64encode(x)");
    }

    void keyLikeText()
    {
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, key);
        QFETCH(QByteArray, after);
        const QByteArray text = before + key + after;
        QCOMPARE(toBytes(slice(viewOf(text), findKeyLikeText(viewOf(text)).value(0))), key);
    }

    void oneFixReplacesAllNonBreakingSpaces()
    {
        const QByteArray clean = job(role("main", {"echo a b"}), "description: 'kept\u00A0here'\n");
        const QByteArray pasted = QByteArray(clean)
                                      .replace("\n    ", "\n\u00A0\u00A0\u00A0\u00A0")
                                      .replace("echo a", "echo\u00A0a");
        const JobFile file = JobFile::read(pasted);
        QCOMPARE(file.diagnostics().first().place.line, 8);
        QCOMPARE(file.quickFix(file.diagnostics().first()).value_or(QuickFix()).text, clean);
    }
};

JOBSMITH_TEST(TestQuickFixes)
#include "tst_QuickFixes.moc"
