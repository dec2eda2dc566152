#include "support/Checks.h"
#include "support/Cli.h"
#include "support/Files.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"

#include <QJsonArray>

#include <sys/xattr.h>

using namespace jobsmith;
using test::Cli;
using test::job;

class TestFileCommands : public QObject
{
    Q_OBJECT

private slots:
    void validateReportsEveryFile()
    {
        const Cli cli;
        test::writeFile(cli.path(u"warn.yaml"_s), job(test::role("Main", {"ls"})));
        test::writeFile(cli.path(u"bad.yaml"_s), job() + "\"a\\e[2J\": 1\n");

        const Cli::Outcome warned = cli.run({"validate", "warn.yaml", "-"}, job());
        QCOMPARE(warned.status, 0);
        QVERIFY2(warned.out.startsWith("warn.yaml:7:3: warning: "), warned.out.constData());
        QCOMPARE(warned.err, "");

        const Cli::Outcome refused = cli.run({"validate", "missing.yaml", "bad.yaml", "warn.yaml"});
        QCOMPARE(refused.status, 1);
        VERIFY_CONTAINS(refused.out, "missing.yaml:1:1: error: ");
        VERIFY_CONTAINS(refused.out, "\nbad.yaml:13:1: error: Unknown key \"a [2J\"");
        QCOMPARE(refused.out.count('\n'), 3);

        const QJsonValue found = cli.run({"validate", "--json", "bad.yaml"}).json()[0];
        QCOMPARE(found["valid"_L1], false);
        QCOMPARE(found["diagnostics"_L1][0]["code"_L1], u"unknown-key"_s);
        QCOMPARE(found["diagnostics"_L1][0]["line"_L1], 13);
    }

    void showWorksOnAFileWithErrors()
    {
        const Cli::Outcome shown = Cli().run(
            {"show", "-"}, job(test::role("main", {"echo <% $secrets.k %>"}), "secrets: {k: v}\n")
                               .replace(", gpu: 0", ""));
        QCOMPARE(shown.status, 0);
        VERIFY_CONTAINS(shown.err, "needs \"gpu\"");
        QCOMPARE(shown.json(), QJsonDocument::fromJson(
                                   R"({"format": "openpai", "jobs": [{"name": "sample", "roles": [{
            "name": "main", "instances": 1, "image": "ubuntu", "cpu": 1, "gpu": null,
            "memoryMB": 512, "script": "echo <% $secrets.k %>"}]}]})"));
    }

    void setPrintsOrSaves()
    {
        const Cli cli;
        const QByteArray before = "\xEF\xBB\xBF" + job().replace('\n', "\r\n");
        const QString path = test::writeFile(cli.path(u"job.yaml"_s), before);
        const QByteArray after =
            QByteArray(before).replace("gpu: 0", "gpu: 2") + "parameters:\r\n  flags: a=b,[c]\r\n";

        QByteArrayList arguments{"set", "job.yaml", "roles.main.gpu=2", "parameters.flags=a=b,[c]"};
        QCOMPARE(cli.run(arguments).out, after);
        QCOMPARE(cli.run(arguments + QByteArrayList{"roles.main.cpu=x", "-i"}).status, 1);
        QCOMPARE(test::contentOf(path), before);
        QCOMPARE(cli.run(arguments << "-i").out, "");
        QCOMPARE(test::contentOf(path), after);
    }

    void setTellsOfProblemsThatItMakes()
    {
        const Cli::Outcome outcome = Cli().run({"set", "-", "roles.main.instances=0"}, job());
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.err, "-:8:16: error: ");
    }

    void everyTemplateIsClean()
    {
        const Cli cli;
        const QByteArrayList names = cli.run({"template", "list"}).out.trimmed().split('\n');
        QVERIFY(names.contains("hello-world"));
        for (const QByteArray &name : names) {
            const Cli::Outcome checked =
                cli.run({"validate", "-"}, cli.run({"template", "show", name}).out);
            QCOMPARE(checked.out, "");
            QCOMPARE(checked.status, 0);
        }
    }

    void theClusterHelloWorldIsOpenPaisQuickStart()
    {
        SKIP_WITHOUT_REFERENCE();
        const Cli cli;
        const auto roleOf = [&](const QByteArray &text) {
            QJsonObject role =
                cli.run({"show", "-"}, text).json()["jobs"_L1][0]["roles"_L1][0].toObject();
            role.remove("name"_L1);
            return role;
        };
        const QJsonObject ours = roleOf(cli.run({"template", "show", "hello-world-cifar10"}).out);
        QCOMPARE(ours["gpu"_L1], 1);
        QCOMPARE(ours, roleOf(test::contentOf(
                           test::referencePath(u"openpai/jobs/v2/hello-world-job.yaml"_s))));
    }

    void exitStatusTellsMisuseFromRefusal_data()
    {
        QTest::addColumn<QByteArray>("arguments");
        QTest::addColumn<int>("status");
        QTest::addColumn<QByteArray>("message");
        const auto row = [](const char *arguments, int status, const char *message) {
            QTest::newRow(arguments) << QByteArray(arguments) << status << QByteArray(message);
        };
        row("valdate", 2, "\"validate\"");
        row("validate", 2, "FILE");
        row("validate - --format xml", 2, "openpai");
        row("template", 2, "subcommand");
        row("set - name", 2, "FIELD=VALUE");
        row("set - name=x -i", 2, "stdin");
        row("submit", 2, "--template");
        row("submit - --isolation jail", 2, "sandbox");
        row("set - nam=x", 1, "\"name\"");
        row("show - --job other", 1, "sample");
        row("show /dev/zero", 1, "8 MiB");
        row("template show ../x", 1, "hello-world");
        row("submit - --target mars", 1, "local");
        row("submit - --workdir nowhere", 1, "nowhere");
        row("submit - --isolation container", 1, "Docker daemon");
        row("status nosuch", 1, "nosuch");
    }

    void exitStatusTellsMisuseFromRefusal()
    {
        QFETCH(QByteArray, arguments);
        QFETCH(QByteArray, message);
        const Cli::Outcome outcome = Cli().run(arguments.split(' '), job());
        QTEST(outcome.status, "status");
        QCOMPARE(outcome.out, "");
        VERIFY_CONTAINS(outcome.err, message);
    }

    void editsAtTheSameTimeAreAllKept()
    {
        const test::Cli cli;
        const QString path = test::writeFile(cli.path(u"job.yaml"_s), test::job());
        const test::Cli::Outcome outcome =
            cli.runShell("for i in {1..24}; do jobsmith-cli set job.yaml parameters.p$i=kept -i || "
                         "echo failed & done; wait");
        QCOMPARE(outcome.out, "");
        QCOMPARE(test::contentOf(path).count("kept"), 24);
    }

    void savingKeepsExtendedAttributes()
    {
        const test::Cli cli;
        const QByteArray path = test::writeFile(cli.path(u"job.yaml"_s), test::job()).toUtf8();
        if (::setxattr(path, "user.tag", "blue", 4, 0) != 0)
            QSKIP("The temporary folder has no extended attributes.");
        QCOMPARE(cli.run({"set", "job.yaml", "name=other", "-i"}).status, 0);
        QByteArray value(4, ' ');
        ::getxattr(path, "user.tag", value.data(), value.size());
        QCOMPARE(value, "blue");
    }
};

JOBSMITH_TEST(TestFileCommands)
#include "tst_FileCommands.moc"
