#include "formats/JobFile.h"
#include "support/Checks.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"

using namespace jobsmith;
using test::job;
using test::jobRunning;
using test::role;

namespace {

/// "LINE:COLUMN severity code" for each problem.
QString summary(const JobFile &file)
{
    QStringList lines;
    for (const Diagnostic &d : file.diagnostics()) {
        lines.append(u"%1:%2 %3 %4"_s.arg(d.place.line)
                         .arg(d.place.column)
                         .arg(d.isError() ? "error"_L1 : "warning"_L1, d.code));
    }
    return lines.join(u", ");
}

void row(const char *name, const QByteArray &text, const char *problems, const char *advice)
{
    QTest::newRow(name) << text << QString::fromUtf8(problems) << QString::fromUtf8(advice);
}

void addErrorRows()
{
    row("misspelt key", job().replace("commands", "comands"), "11:5 error unknown-key",
        "Did you mean \"commands\"");
    row("missing key", job().replace(", gpu: 0", ""), "10:5 error missing-key", "gpu: 0");
    row("quoted number", job().replace("cpu: 1", "cpu: '1'"), "10:32 error wrong-type",
        "Remove the quotes");
    row("colon in a command", jobRunning("echo a: b"), "12:9 error wrong-type", "in quotes");
    row("dangling image", job().replace("dockerImage: image", "dockerImage: imag"),
        "9:18 error unknown-prerequisite", "\"image\"");
    row("open tag", jobRunning("echo é <% x"), "12:16 error tag-unclosed", "%>");
    row("closing separator", job() + "---\n", "13:1 error second-document", "Remove");
    row("empty file", "# nothing\n", "1:1 error not-a-job", "empty");
    row("all at once",
        job().replace("sample", "a b").replace("instances: 1", "instances: 0") + "typ: x\n",
        "2:7 error bad-name, 8:16 error too-small, 13:1 error unknown-key", "letters");
    row("scripts too large",
        jobRunning(QByteArray("<% $parameters.p %>").repeated(100).prepend("echo "),
                   "parameters: {p: " + QByteArray(1 << 20, 'x') + "}\n"),
        "7:3 error limit-scripts", "64 MiB");
}

void addWarningRows()
{
    row("role name", job(role("Param_Server", {"ls"})), "7:3 warning role-name", "\"paramserver\"");
    row("no instances", job().replace("    instances: 1\n", ""), "7:3 warning instances-missing",
        "instances: 1");
    row("undefined parameter", jobRunning("echo <% $parameters.rat %>", "parameters: {rate: 1}\n"),
        "12:14 warning tag-undefined", "\"$parameters.rate\"");
    row("hash in quotes", jobRunning("echo \"a # b\""), "12:17 warning command-cut", "in quotes");
    row("hash before a word", jobRunning("echo issue #7"), "12:20 warning command-cut",
        "in quotes");
    row("folded continuation", jobRunning("run \\\n--x"), "12:9 warning command-folded",
        "backslash");
    row("two dollars", jobRunning("echo $$"), "12:14 warning command-dollars", "BASHPID");
    row("pasted quotes", jobRunning("echo “a”"), "12:14 warning command-typography", "curly");
    row("retyped number", jobRunning("echo <% $parameters.v %>", "parameters: {v: 3.10}\n"),
        "13:17 warning value-retyped", "3.1.");
    row("date", jobRunning("echo <% $parameters.v %>", "parameters: {v: 2020-01-02}\n"),
        "13:17 warning value-date", "quotes");
    row("escaped secret", jobRunning("ls", "secrets: {k: a&b}\n"), "13:14 warning secret-escaped",
        "base64");
    row("unmasked secrets", jobRunning("ls", "'secrets': {k: v}\n"),
        "13:1 warning secrets-readable", "every user");
    row("ignored retries", job(role("main", {"ls"}, "taskRetryCount: 2")),
        "13:21 warning task-retries-ignored", "gangAllocation");
    row("unknown plugin",
        jobRunning("ls", "extras:\n  com.microsoft.pai.runtimeplugin: [{plugin: shh}]\n"),
        "14:46 warning unknown-plugin", "\"ssh\"");
}

} // namespace

class TestChecks : public QObject
{
    Q_OBJECT

private slots:
    void aCleanJobHasNoProblems()
    {
        QCOMPARE(summary(JobFile::read(jobRunning("echo hi # a plain comment"))), QString());
        QCOMPARE(summary(JobFile::read(test::largeJob(3))), QString());
    }

    void saysWhereAndWhatToDo_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("problems");
        QTest::addColumn<QString>("advice");
        addErrorRows();
        addWarningRows();
    }

    void saysWhereAndWhatToDo()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, advice);
        const JobFile file = JobFile::read(text);
        QTEST(summary(file), "problems");
        VERIFY_CONTAINS(file.diagnostics().first().message, advice);
    }

    void problemsNameTheirField()
    {
        const JobFile file = JobFile::read(job(role("a", {"ls"}) + role("b", {"ls"}, {}, 0)));
        QCOMPARE(file.firstError()->field, (FieldRef{Field::Instances, 1}));
    }

    void floodsOfProblemsAreCutOffWithoutHidingErrors()
    {
        const JobFile file =
            JobFile::read(job(role("main", QByteArrayList(5000, "echo $$") << "[]")));
        QCOMPARE(file.diagnostics().size(), Report::limit + 2);
        QVERIFY(file.firstError());
    }

    void rendersAsTheServerDoes()
    {
        const JobFile file = JobFile::read(
            job(role("main", {"'  echo <% $parameters.list[1] %> <%$parameters.list%> '",
                              "echo <% $parameters.rate %> <%$secrets.k[0]%>"}),
                "parameters: {list: [a, 010], rate: 1e-7}\nsecrets: {k: [v]}\ndefaults: "
                "{deployment: d}\n"
                "deployments: [{name: d, taskRoles: {main: {preCommands: [pre], postCommands: "
                "[post]}}}]\n"));
        QCOMPARE(file.jobs().first().roles.first().script,
                 u"pre\necho 8 a,8\necho 1e-7 <% $secrets.k.0 %>\npost"_s);
    }
};

JOBSMITH_TEST(TestChecks)
#include "tst_Checks.moc"
