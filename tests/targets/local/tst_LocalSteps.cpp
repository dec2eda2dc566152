#include "support/Checks.h"
#include "support/Cli.h"
#include "support/Files.h"
#include "support/LoopbackServer.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"

#include <QDir>
#include <QJsonArray>

using namespace jobsmith;

namespace {

using test::Cli;

QByteArray stepWith(const QByteArrayList &commands, const QByteArray &rest = {})
{
    return "- step:\n    name: s\n    image: busybox\n    command:\n      - "
           + commands.join("\n      - ") + '\n' + rest;
}

QByteArray inputAt(const QByteArray &address)
{
    return "    inputs:\n      - {name: data, default: '" + address + "'}\n";
}

/// Its log, or else why it did not succeed.
QByteArray outcomeOf(const Cli &cli, const QByteArrayList &arguments, const QByteArray &text = {})
{
    const Cli::Outcome submitted = cli.run(QByteArrayList{"submit"} + arguments, text);
    if (submitted.status != 0)
        return "refused: " + submitted.err;
    const QJsonObject run = cli.wait(submitted.out.trimmed());
    return (run["state"_L1] == "succeeded"_L1 ? QByteArray()
                                              : "failed: " + run["message"_L1].toString().toUtf8())
           + cli.log(submitted.out.trimmed());
}

const QByteArrayList unisolated{"-", "--isolation", "none"};
const QByteArrayList sandboxed{"-", "--isolation", "sandbox"};

} // namespace

class TestLocalSteps : public QObject
{
    Q_OBJECT

private slots:
    void aStepFindsAllOfValohaiInTheSandbox()
    {
        if (!test::sandboxWorks())
            QSKIP("This system cannot make a sandbox.");
        const Cli cli;
        QDir().mkpath(cli.path(u"code"_s));
        test::writeFile(cli.path(u"code/main.sh"_s), "echo code \"$@\"\n");
        test::writeFile(cli.path(u"code/.gitignore"_s), "*.big\n");
        test::writeFile(cli.path(u"code/weights.big"_s), "x");
        test::writeFile(cli.path(u"my data.csv"_s), "1,2\n");
        test::writeFile(
            cli.path(u"code/valohai.yaml"_s),
            stepWith({"pwd; ls", "sh main.sh {parameters}",
                      "cat /valohai/inputs/data/* /valohai/config/parameters.json",
                      "echo > main.sh; mkdir /valohai/outputs/sub",
                      "echo done > $VH_OUTPUTS_DIR/sub/out.txt",
                      "ln -s /etc/passwd /valohai/outputs/link",
                      "(echo > /valohai/inputs/data/my*) 2>/dev/null || true"},
                     inputAt("datum://") + "    parameters: [{name: label, default: a}]\n"));
        const QByteArrayList command{"code/valohai.yaml", "--isolation", "sandbox"};
        VERIFY_CONTAINS(outcomeOf(cli, command), "--input NAME=URL|FILE");
        VERIFY_CONTAINS(outcomeOf(cli, command + QByteArrayList{"--param", "lable=b"}), "label");
        QCOMPARE(
            outcomeOf(
                cli,
                command + QByteArrayList{"--input", "data=my data.csv", "--param", "label=$(b) c"}),
            "/valohai/repository\nmain.sh\nvalohai.yaml\ncode --label=$(b) c\n1,2\n{\"label\": \"$(b) c\"}"_ba);
        QCOMPARE(test::contentOf(cli.path(u"code/main.sh"_s)), "echo code \"$@\"\n"_ba);
        QCOMPARE(test::contentOf(cli.path(u"my data.csv"_s)), "1,2\n"_ba);

        const QByteArray id = cli.run({"list", "--json"}).json()[0]["id"_L1].toString().toUtf8();
        QCOMPARE(cli.run({"outputs", id, "--json", "--download", "got"}).json().array().size(), 1);
        QCOMPARE(test::contentOf(cli.path(u"got/sub/out.txt"_s)), "done\n"_ba);
    }

    void anInputIsFetchedOnlyWhole()
    {
        test::Reply reply{200, "rows\n", {}, test::Reply::Fault::CutOff};
        const test::LoopbackServer server([&](const test::Request &request) {
            return request.url.path() == "/d.csv"_L1
                       ? test::Reply{302, {}, {{"Location", "/store"}}}
                       : reply;
        });
        const Cli cli;
        const QByteArray text = stepWith({"cat $VH_INPUTS_DIR/data/d.csv"},
                                         inputAt(server.origin().toUtf8() + "/d.csv"));
        VERIFY_CONTAINS(outcomeOf(cli, unisolated, text),
                        "failed: The input data/d.csv cannot be fetched.");
        reply.fault = {};
        QCOMPARE(outcomeOf(cli, unisolated, text), "rows\n"_ba);
    }

    void aFetchedInputIsUsedOnlyWhileItIsCurrent()
    {
        QByteArray content = "first";
        int downloads = 0;
        test::LoopbackServer server([&](const test::Request &request) {
            if (request.headers["if-none-match"] == content)
                return test::Reply{304};
            ++downloads;
            return test::Reply{content.isEmpty() ? 404 : 200, content, {{"ETag", content}}};
        });
        const Cli cli;
        const QByteArray text = stepWith({"cat $VH_INPUTS_DIR/data/d.csv"},
                                         inputAt(server.origin().toUtf8() + "/d.csv"));
        QCOMPARE(outcomeOf(cli, unisolated, text), "first"_ba);
        QCOMPARE(outcomeOf(cli, unisolated, text), "first"_ba);
        QCOMPARE(downloads, 1);
        content = "second";
        QCOMPARE(outcomeOf(cli, unisolated, text), "second"_ba);

        server.setDown(true);
        const QByteArray id = cli.submit(text);
        VERIFY_CONTAINS(cli.wait(id)["message"_L1].toString(), u"(a minute old) is used"_s);
        QCOMPARE(cli.log(id), "second"_ba);
        server.setDown(false);
        content = "";
        VERIFY_CONTAINS(outcomeOf(cli, unisolated, text), "cannot be fetched");
    }

    void anyNumberOfOutputsIsDownloadedAndRepeatingIsSafe()
    {
        const Cli cli;
        const QByteArray id = cli.submit(stepWith({"cd $VH_OUTPUTS_DIR; seq 10500 | xargs touch"}));
        cli.wait(id);
        const QByteArrayList download{"outputs", id, "--download", "got"};
        QCOMPARE(cli.run(download).status, 0);
        QFile::remove(cli.path(u"got/9"_s));
        test::writeFile(cli.path(u"got/1"_s), "mine");
        VERIFY_CONTAINS(cli.run(download).err, "got/1 is there already with other content");
        QCOMPARE(test::contentOf(cli.path(u"got/1"_s)), "mine");
        QCOMPARE(test::filesUnder(cli.path(u"got"_s)).size(), 10500);
    }

    void linksAndOddNamesAreDownloadedOrNamed()
    {
        const Cli cli;
        const QByteArray id = cli.submit(
            stepWith({"cd $VH_OUTPUTS_DIR; echo 1 > a.pt; ln -s a.pt best.pt; ln -s "
                      "/valohai/outputs/a.pt last.pt",
                      "ln -s /etc/hostname outside; mkfifo pipe; echo 2 > $'caf\\xe9.txt'"}));
        cli.wait(id);
        for (int round = 0; round < 2; ++round) {
            const Cli::Outcome outcome = cli.run({"outputs", id, "--download", "got"});
            QVERIFY2(outcome.status == 0, outcome.err);
            VERIFY_CONTAINS(outcome.out, "caf%E9.txt");
            VERIFY_CONTAINS(outcome.err, "outside is left out");
            VERIFY_CONTAINS(outcome.err, "pipe is left out");
        }
        QCOMPARE(cli.runShell(
                        "cd got; cat best.pt last.pt $'caf\\xe9.txt'; readlink last.pt; ls | wc -l")
                     .out,
                 "1\n1\n2\na.pt\n4\n");
        cli.runShell("rm -r got home/runs"); // Qt cannot remove such names.
    }

    void noMountLeadsOutOfTheRun()
    {
        const Cli cli;
        const QByteArray manifest =
            "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\ndata: {f: theirs}\n---\n"
            "apiVersion: batch/v1\nkind: Job\nmetadata: {name: j}\nspec:\n  template:\n    spec:\n"
            "      restartPolicy: Never\n      volumes: [{name: v, configMap: {name: c}}]\n"
            "      containers:\n      - {name: m, image: i, command: [ls], volumeMounts: [\n"
            "          {name: v, mountPath: /-a}, {name: v, mountPath: /../../../../../out}]}\n";
        VERIFY_CONTAINS(outcomeOf(cli, unisolated, manifest), "cannot be mounted");
        QVERIFY(!QFile::exists(cli.path(u"out"_s)));
    }

    void filesOfOneNameAreAllThere()
    {
        const Cli cli;
        QDir().mkpath(cli.path(u"b"_s));
        test::writeFile(cli.path(u"rows.csv"_s), "1\n");
        test::writeFile(cli.path(u"b/rows.csv"_s), "2\n");
        QCOMPARE(
            outcomeOf(
                cli,
                unisolated
                    + QByteArrayList{"--input", "data=rows.csv", "--input", "data=b/rows.csv"},
                stepWith({"cd $VH_INPUTS_DIR/data; cat rows.csv 2-rows.csv"}, inputAt("datum://"))),
            "1\n2\n"_ba);
    }

    void aDownloadCanBeStoppedAndKeepsItsPasswordToItself()
    {
        const test::LoopbackServer server(
            [](const test::Request &) { return test::Reply{.fault = test::Reply::Fault::Stall}; });
        const Cli cli;
        const QByteArray text = stepWith(
            {"'true'"}, inputAt(server.origin().toUtf8().replace("://", "://me:canary-7@") + "/d"));
        const QByteArray id = cli.submit(text);
        TRY_CONTAINS(cli.status(id)["message"_L1].toString(), u"Fetching data/d"_s);
        cli.run({"stop", id});
        QCOMPARE(cli.wait(id)["state"_L1].toString(), u"stopped"_s);
        QCOMPARE(test::filesHolding(cli.home(), "canary-7"), QStringList());
        VERIFY_CONTAINS(cli.run({"convert", "-", "--to", "openpai"}, text).err, "holds a password");
    }

    void aStepAndItsConversionsPrintTheSame()
    {
        if (!test::sandboxWorks())
            QSKIP("This system cannot make a sandbox.");
        const test::LoopbackServer server(
            [](const test::Request &) { return test::Reply{200, "rows\n"}; });
        const Cli cli;
        // A converted job fetches its inputs itself, and cannot reach this computer's loopback.
        const QByteArray curl = "curl() { echo rows > \"$3\"; }; fetch_input() {";
        const auto offline = [&](QByteArray job) { return job.replace("fetch_input() {", curl); };
        const QByteArray text =
            stepWith({"echo {parameters} $MODE $PWD",
                      "cat $VH_INPUTS_DIR/data/d.csv $VH_CONFIG_DIR/parameters.json",
                      "touch $VH_OUTPUTS_DIR/x", "echo \"in {parameter-value:path}\""},
                     inputAt(server.origin().toUtf8() + "/d.csv")
                         + "    environment-variables: [{name: MODE, default: a$b}]\n    "
                           "parameters:\n      - {name: learn-rate, type: float, default: 0.5}\n   "
                           "   - {name: path, default: a/b=c}\n      - {name: label, default: "
                           "\"it's\"}\n      - {name: fast, type: flag, default: true}\n");
        const QByteArray expected = outcomeOf(cli, sandboxed, text);
        VERIFY_CONTAINS(
            expected,
            "--learn-rate=0.5 --path=a/b=c --label=it's --fast a$b /valohai/repository\nrows\n");
        for (const char *format : {"openpai", "volcano", "kubernetes"}) {
            const Cli::Outcome converted = cli.run({"convert", "-", "--to", format}, text);
            VERIFY_CONTAINS(converted.err, "placeholder");
            VERIFY_CONTAINS(converted.err, "2048");
            QCOMPARE(outcomeOf(cli, sandboxed, offline(converted.out)), expected);
        }
        const QByteArray job = offline(cli.run({"convert", "-", "--to", "openpai"}, text).out);
        VERIFY_CONTAINS(outcomeOf(cli, sandboxed + QByteArrayList{"--param", "learn_rate=7"}, job),
                        "--learn-rate=7 ");
    }

    void aJobAndItsStepPrintTheSame()
    {
        const Cli cli;
        const QByteArray job =
            test::job(test::role("main", {"echo <% $parameters.n %> $PAI_CURRENT_TASK_ROLE_NAME"}),
                      "parameters: {n: 3}\n");
        const QByteArray step = cli.run({"convert", "-", "--to", "valohai"}, job).out;
        QCOMPARE(outcomeOf(cli, unisolated, job), "3 main\n"_ba);
        QCOMPARE(outcomeOf(cli, unisolated, step), "3 main\n"_ba);
        QCOMPARE(outcomeOf(cli, unisolated + QByteArrayList{"--param", "n=4"}, step),
                 "4 main\n"_ba);
        const QByteArray manifest = cli.run({"convert", "-", "--to", "volcano"}, job).out;
        QCOMPARE(
            outcomeOf(cli, unisolated, cli.run({"convert", "-", "--to", "valohai"}, manifest).out),
            "3 main\n"_ba);
    }

    void theTemplatesRunStepByStep()
    {
        if (!test::sandboxWorks())
            QSKIP("This system cannot make a sandbox.");
        const Cli cli;
        const auto run = [&](const char *step, const QByteArrayList &inputs, const char *outputs) {
            QByteArrayList command{"--template", "valohai-project", "--isolation",
                                   "sandbox",    "--job",           step};
            for (const QByteArray &input : inputs)
                command << "--input" << input;
            QByteArray log = outcomeOf(cli, command);
            cli.run({"outputs", cli.run({"list", "--json"}).json()[0]["id"_L1].toString().toUtf8(),
                     "--download", outputs});
            return log;
        };
        VERIFY_CONTAINS(
            outcomeOf(cli, {"--template", "hello-world-valohai", "--isolation", "sandbox"}),
            "Hello from exec-");
        VERIFY_CONTAINS(run("build", {}, "."), "200 /valohai/outputs/points.csv");
        VERIFY_CONTAINS(run("train-cpu", {"points=points.csv"}, "."),
                        "{\"epoch\": 30, \"loss\": 0.0");
        VERIFY_CONTAINS(run("evaluate", {"points=points.csv", "model=model.json"}, "."),
                        "{\"error\": 0.0");
        VERIFY_CONTAINS(run("check-gpu", {}, "."), "NVIDIA");
        const QByteArray log = run("train-gpu", {"points=points.csv"}, "gpu");
        if (log.contains("No module named 'torch'") && !qEnvironmentVariableIsSet("CI"))
            QSKIP("PyTorch is not installed.");
        VERIFY_CONTAINS(log, "{\"epoch\": 30, \"loss\": 0.0");
    }
};

JOBSMITH_TEST(TestLocalSteps)
#include "tst_LocalSteps.moc"
