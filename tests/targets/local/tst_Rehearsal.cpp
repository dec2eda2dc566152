// A run on this computer behaves as it would on a cluster.

#include "support/Checks.h"
#include "support/Cli.h"
#include "support/Files.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"

#include <QJsonArray>
#include <QRegularExpression>

using namespace jobsmith;
using test::Cli;
using test::job;
using test::role;

namespace {

/// "STATE EXIT RETRIES: TASK_STATE..."
QString summary(const QJsonObject &run)
{
    QString text = u"%1 %2 %3:"_s.arg(run["state"_L1].toString())
                       .arg(run["exitCode"_L1].toInt(-1))
                       .arg(run["retries"_L1].toInt());
    for (const QJsonValue task : run["tasks"_L1].toArray())
        text += u' ' + task["state"_L1].toString();
    return text;
}

void row(const char *name, const QByteArray &text, const char *expected, const QByteArray &log = {})
{
    QTest::newRow(name) << text << QString::fromUtf8(expected) << log;
}

void addShellRows()
{
    row("one shell", job(role("main", {"cd /usr", "X=\"it's\"", "echo $PWD $X >&2", "cat"})),
        "succeeded 0 0: succeeded", "/usr it's\n");
    row("errexit", job(role("main", {"echo a", "(exit 3)", "echo b"})), "failed 3 0: failed",
        "a\n");
    row("quoted digits are no number",
        job(role("main", {"echo 10 <% $secrets.pin %>"}), "secrets: {pin: '0000', unused: 1}\n"),
        "succeeded 0 0: succeeded", "10 ******\n");
    row("a script cannot swallow its rest",
        job(role("main", {"cat $0 $BASH_SOURCE &>/dev/null || true", "echo rest"})),
        "succeeded 0 0: succeeded", "rest\n");
    row("nounset", job(role("main", {"echo $UNSET"})), "failed 1 0: failed");
    row("pipefail", job(role("main", {"yes | head -1"})), "failed 141 0: failed", "y\n");
    row("hooks",
        job(role("main", {"echo main ${V:-apart}"}, "prerequisites: [setup]"),
            "extras:\n  com.microsoft.pai.runtimeplugin:\n"
            "  - {plugin: cmd, failurePolicy: ignore, parameters: {preCommands: [export V=1, "
            "'false', echo pre], postCommands: [echo post]}}\n"
            "  - {plugin: cmd, taskroles: [other], parameters: {preCommands: [echo never]}}\n")
            .replace("taskRoles:", "  - {name: setup, type: script, plugin: "
                                   "com.microsoft.pai.runtimeplugin.cmd, callbacks: [\n"
                                   "      {event: taskStarts, commands: [echo first]}, {event: "
                                   "taskSucceeds, commands: [echo last]}]}\ntaskRoles:"),
        "succeeded 0 0: succeeded", "first\npre\nmain apart\npost\nlast\n");
}

void addCompletionRows()
{
    const QByteArray sleeper = role("sleeper", {"sleep 600"});
    const QByteArray secondFails = "test $PAI_TASK_INDEX = 0";
    row("the first role to finish ends the job", job(role("main", {"ls"}, {}, 2) + sleeper),
        "succeeded 0 0: succeeded succeeded stopped");
    row("one failure ends it", job(role("main", {"exit 7"}) + sleeper),
        "failed 7 0: failed stopped");
    row("no threshold reached",
        job(role("main", {secondFails}, "completion: {minFailedInstances: 2}", 2)),
        "succeeded 0 0: succeeded failed");
    row("one success is enough",
        job(role("main", {secondFails + " || sleep 600"}, "completion: {minSucceededInstances: 1}",
                 2)),
        "succeeded 0 0: succeeded stopped");
}

void addRetryRows()
{
    const QByteArray twice = "jobRetryCount: 2\n";
    const QByteArray retriedTask =
        role("main", {"test $FC_TASK_ATTEMPT_ID = 1"}, "taskRetryCount: 1");
    row("retry in a fresh folder",
        job(role("main", {"mkdir mine", "test $FC_FRAMEWORK_ATTEMPT_ID = 1"}), twice),
        "succeeded 0 1: succeeded");
    row("retries run out", job(role("main", {"exit 3"}), twice), "failed 3 2: failed");
    row("permanent failure", job(role("main", {"no_such_program"}), twice), "failed 127 0: failed");
    row("transient failure is bounded", job(role("main", {"exit 137"})), "failed 137 3: failed");
    row("task retry in a gang", job(retriedTask), "failed 1 0: failed");
    row("task retry", job(retriedTask, "extras: {gangAllocation: false}\n"),
        "succeeded 0 0: succeeded");
}

/// Ports differ from run to run, and so does who runs it where.
QStringList comparable(const QByteArray &environment)
{
    static const QRegularExpression port(uR"(\b\d{5}\b)"_s);
    static const QRegularExpression personal(
        uR"(^(PAI_USER_?NAME|PAI_WORK_DIR)=\K.*|=\K.*(?=~))"_s);
    QStringList lines =
        QString::fromUtf8(environment).split(u'\n').filter(QRegularExpression(u"^PAI_"_s));
    lines.replaceInStrings(port, u"PORT"_s).replaceInStrings(personal, {}).sort();
    return lines;
}

} // namespace

class TestRehearsal : public QObject
{
    Q_OBJECT

private slots:
    void endsAsOnACluster_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("expected");
        QTest::addColumn<QByteArray>("log");
        addShellRows();
        addCompletionRows();
        addRetryRows();
    }

    void endsAsOnACluster()
    {
        QFETCH(QByteArray, text);
        QFETCH(QByteArray, log);
        const Cli cli;
        const QByteArray id = cli.submit(text);
        QTEST(summary(cli.wait(id)), "expected");
        if (!log.isEmpty())
            QCOMPARE(cli.log(id), log);
    }

    void aParameterServerAndTwoWorkersTalk()
    {
        const Cli cli;
        const QByteArray id =
            cli.submit(cli.run({"template", "show", "distributed"}).out,
                       {"--isolation", test::sandboxWorks() ? "sandbox" : "none"});
        QCOMPARE(cli.run({"wait", id}).status, 0);
        QCOMPARE(cli.log(id, "worker", 0), "Welcome, worker 0\n");
        QCOMPARE(cli.log(id, "worker", 1), "Welcome, worker 1\n");
        QCOMPARE(cli.log(id).count("has joined"), 2);
    }

    void secretsReachTheTaskAndNothingElse()
    {
        const Cli cli;
        const QByteArray text =
            job(role("main", {"K='<% $secrets.key %>'", "test \"$K\" = CAN''ARY\\&amp\\;1",
                              "echo \"[$K]\"", "printf CAN; sleep 0.1; echo 'ARY&1'"}),
                "secrets: {key: CANARY&1}\n");
        QVERIFY(!cli.run({"submit", "-", "--dry-run", "--isolation", "none"}, text)
                     .out.contains("CANARY"));
        const QByteArray id = cli.submit(text);
        QCOMPARE(summary(cli.wait(id)), u"succeeded 0 0: succeeded"_s);
        QCOMPARE(cli.log(id), "[******]\n******\n");
        QCOMPARE(test::filesHolding(cli.home(), "CANARY"), QStringList());
    }

    void variablesAreThoseRecordedOnACluster()
    {
        SKIP_WITHOUT_REFERENCE();
        const QJsonDocument recording = QJsonDocument::fromJson(test::contentOf(
            test::referencePath(u"openpai/exchanges/log-content-environment-of-a-task.json"_s)));
        const QByteArray ps = role("ps", {"sleep 600"})
                                  .replace("cpu: 1, memoryMB: 512, gpu: 0",
                                           "cpu: 2, memoryMB: 1024, gpu: 0, ports: {grpc: 2}");
        const QByteArray worker =
            role("worker", {"test $PAI_TASK_INDEX = 1 || sleep 600", "env"},
                 "extraContainerOptions: {shmMB: 256}\ncompletion: {minSucceededInstances: 1}", 2)
                .replace("cpu: 1, memoryMB: 512, gpu: 0",
                         "cpu: 5, memoryMB: 2048, gpu: 1, ports: {grpc: 1}");
        const Cli cli;
        const QByteArray id = cli.submit(job(ps + worker).replace("sample", "dist"));
        cli.wait(id);
        QCOMPARE(comparable(cli.log(id, "worker", 1)),
                 comparable(recording["response"_L1]["body"_L1].toString().toUtf8()));
    }

    void recordedRuns_data()
    {
        SKIP_WITHOUT_REFERENCE();
        QTest::addColumn<QJsonObject>("record");
        for (const QJsonObject &record : test::referenceRecords(u"openpai/runtime-runs.jsonl"_s))
            QTest::newRow(qPrintable(record["name"_L1].toString())) << record;
    }

    void recordedRuns()
    {
        QFETCH(QJsonObject, record);
        const Cli cli;
        const QByteArray text = record["yaml"_L1].toString().toUtf8();
        if (record["initFailed"_L1].toBool()) {
            VERIFY_CONTAINS(cli.run({"validate", "-"}, text).out, "warning");
            return;
        }
        const QByteArray id = cli.submit(text);
        QCOMPARE(cli.wait(id)["exitCode"_L1].toInt(-1), record["originUserExitCode"_L1].toInt());
        // Secret values are masked here, and bash names its options by how it was started.
        QString expected = record["stdout"_L1].toString().section(u"ehuB"_s, 0, 0);
        if (text.contains("secrets:"))
            expected.replace(
                QRegularExpression(u"^(abc|a&.*|y)$"_s, QRegularExpression::MultilineOption),
                u"******"_s);
        VERIFY_CONTAINS(QString::fromUtf8(cli.log(id)), expected);
    }
};

JOBSMITH_TEST(TestRehearsal)
#include "tst_Rehearsal.moc"
