#include "analysis/Comparison.h"
#include "analysis/EventRecords.h"
#include "analysis/MetricCsv.h"
#include "analysis/MetricReader.h"
#include "support/Checks.h"
#include "support/Cli.h"
#include "support/FakeValohai.h"
#include "support/Files.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"

#include <QJsonArray>
#include <QRandomGenerator>

#include <cmath>

using namespace jobsmith;

namespace {

QString textOf(const Metrics &metrics)
{
    QStringList parts;
    for (const Series &series : metrics.series) {
        QStringList values;
        for (const double value : series.values())
            values << numberText(value);
        parts << series.name() + u'=' + values.join(u',');
    }
    return parts.join(u' ');
}

} // namespace

class TestMetrics : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    LogSpan logOf(const QByteArray &content)
    {
        return {test::writeFile(m_folder.filePath(u"log"_s), content)};
    }

private slots:
    void aLogIsReadTheSameHoweverItArrives_data()
    {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<QString>("metrics");
        const auto row = [](const char *name, const char *log, const char *metrics) {
            QTest::newRow(name) << QByteArray(log) << QString::fromUtf8(metrics);
        };
        row("pairs", "loss=0.3 val/acc = 95.5%\r\nloss: 1e-3, lr:0.1.\nloss=nan\nloss: -inf",
            "loss=0.3,0.001,NaN,-inf val/acc=95.5 lr=0.1");
        row("two words", "Epoch: 3/10 train loss: 1, Test loss: tensor(2.5, grad_fn=<A>)\n",
            "Epoch=3 train loss=1 Test loss=2.5");
        row("JSON",
            "{\"loss\": NaN, \"note\": \"x=1\", \"id\": \"7\", \"val\": {\"acc\": 1}, \"all\": "
            "[2], \"ok\": true}\n",
            "loss=NaN val.acc=1");
        row("dict", "INFO {'loss': '0.5', 'epoch': 1.0}\n", "loss=0.5 epoch=1");
        row("Keras 2",
            "Epoch 1/2\n\r 1/2 [=>.] - ETA: 3s - loss: 9.0\b\b\r2/2 [===] - 1s 2ms/step - loss: "
            "0.5 - val_loss: 0.6\n",
            "loss=0.5 val_loss=0.6");
        row("Keras 3",
            "\r\x1b[1m2/2\x1b[0m ━ \x1b[1m0s\x1b[0m 1ms/step - loss: 0.7\b\b\r\x1b[1m2/2\x1b[0m ━ "
            "1s - loss: 0.5\n",
            "loss=0.5");
        row("tqdm",
            "\rTrain: 50%|█ | 1/2 [00:01<00:01, 1.0it/s, loss=0.9]\rTrain: 50%|█ | 1/2 "
            "[00:01<00:01, 1.0it/s, loss=0.9]\rTrain: 100%|██| 2/2 [00:02<00:00, loss=0.4]\n",
            "loss=0.9,0.4");
        row("groups of digits", "tokens=1,234,567 seen: 12_000.5, n=1,b=2\n",
            "tokens=1234567 seen=12000.5 n=1 b=2");
        row("commas that are no groups", "loss=0,512 gpus=0,1 size=1,2345\n", "");
        row("types in a dict",
            "{'a': np.float64(0.5), 'b': tensor(2., device='cuda:0'), 'c': array([1, 2]), 'd': "
            "tensor([4.])}\n",
            "a=0.5 b=2 d=4");
        row("types in pairs",
            "a=np.float32(0.5) b: <tf.Tensor: shape=(), dtype=float32, numpy=2.0> c=Array(3, "
            "dtype=int32)\n",
            "a=0.5 b=2 c=3");
        row("escapes in names", "{\"pr\\u00e9cision\": 0.7, \"val\\/acc\": 1}\n",
            "précision=0.7 val/acc=1");
        row("no signs",
            "step 0: train loss 4.2, val loss 4.3\niter 10: loss 3.1, time 2.3ms, mfu "
            "21.4%\nepoch: 1 step: 2, loss is nan\n",
            "train loss=4.2 val loss=4.3 loss=3.1,NaN mfu=21.4 epoch=1 step=2");
        row("ImageNet",
            "Epoch: [3][ 10/500]\tTime 0.3 (0.4)\tLoss 2.5e+00 (2.6e+00)\tAcc@1  50.00 (49.0)\n",
            "Loss=2.5 Acc@1=50");
        row("LightGBM", "[10]\ttraining's l2: 0.5\tvalid_1's l2: 0.6\n", "l2=0.5 valid_1's l2=0.6");
        row("Ultralytics",
            "  Epoch  GPU_mem  box_loss  Size\n\r  1/9  2.1G  1.9  640:  0%|\r  1/9  2.1G  1.5  "
            "640: 100%|\n  all  128  0.6  0.5\n",
            "box_loss=1.5");
        row("fastai",
            "epoch  train_loss  valid_loss  time\n0  0.5  0.6  00:12\n1  0.4  0.5  00:12\n",
            "train_loss=0.5,0.4 valid_loss=0.6,0.5");
        row("scikit-learn", "  Iter    Train Loss   Remaining Time \n  1   1.3    4.21s\n",
            "Train Loss=1.3");
        row("spaCy", "E    #    LOSS NER  SCORE\n---  ---  ---  ---\n  0  200   48.5   0.1\n",
            "step=200 LOSS NER=48.5 SCORE=0.1");
        row("Stable-Baselines3", "| train/   |      |\n|    loss  | 7.91 |\n", "loss=7.91");
        row("torchtune", "1|1|Loss: 1.78:   0%|  | 1/9 [00:04<1:50:01,  4.08s/it]\n", "Loss=1.78");
        row("arguments",
            "Namespace(lr=0.1, batch_size=32, loss=1)\n{'lr': 0.1, 'epochs': 3}\nnum_workers: 4\n",
            "");
        row("configuration before training",
            "lr: 0.1\nlayers = 12\nlr: 0.1\nloss=2 lr=0.3\nanswer=42\n", "loss=2 lr=0.3 answer=42");
        row("no training", "answer=42\n", "answer=42");
        row("times and ports",
            "{\"timestamp\": 1700000000.5, \"loss\": 1}\nmaster_port=29500 pid=7\nTrain: 0 [ 5/9] "
            "v_num=0\n",
            "loss=1");
        row("prose",
            "Loaded 3 files in 2 s, will stop after epoch 9\n 40%|##  | 4/10 [00:01<00:02, "
            "3.50it/s]\n",
            "");
        row("equal lines", "loss=1\nloss=1\n", "loss=1,1");
        row("no metrics",
            "12:30:45 localhost:8080 a.py:12 ip=10.0.0.1 --lr=0.1 size: 3GB level=info ?page=2 "
            "/x/y: 3\n[jobsmith] code: 3\n",
            "");
    }

    void aLogIsReadTheSameHoweverItArrives()
    {
        QFETCH(QByteArray, log);
        QTEST(textOf(MetricReader(logOf(log)).read(true)), "metrics");
        MetricReader reader(logOf({}));
        Metrics metrics;
        for (qsizetype size = 1; size <= log.size(); ++size) {
            logOf(log.first(size));
            metrics.append(reader.read(size == log.size()));
        }
        QTEST(textOf(metrics), "metrics");
    }

    void aLogThatIsReadInPartsLosesAndRepeatsNothing()
    {
        // The heading and each bar's last state must carry over from one part to the next.
        QByteArray log = "Epoch  loss\n";
        QByteArrayList values;
        while (log.size() < MetricReader::bytesAtOnce * 5 / 4) {
            values << QByteArray::number(values.size()) + ".5";
            if (values.size() % 2 == 0)
                log += QByteArray("loss=" + values.last() + '\r').repeated(3) + " \r\n";
            else
                log += "\x1b[1m1 " + values.last() + "\x1b[0m\r\n";
        }
        const QByteArray json = test::Cli().run({"metrics", "--log", logOf(log).path.toUtf8()}).out;
        QCOMPARE_GT(values.size(), 50'000);
        QVERIFY(json == "{\"loss\":[" + values.join(',') + "]}\n");
    }

    void stepsAreUsedOnlyWhileTheyRise()
    {
        const Metrics metrics =
            MetricReader(
                logOf("epoch=1 step=10 a=1\nepoch=1 step=20 a=2\nepoch=1 b=1\nepoch=1 b=2\n"))
                .read(true);
        QCOMPARE(metrics.find(u"a"_s)->outline(10, true).last().x, 20);
        QCOMPARE(metrics.find(u"b"_s)->stepName(), QString());
        QCOMPARE(metrics.find(u"b"_s)->outline(10, true).last().x, 2);
    }

    void anEpochOnALineOfItsOwnIsTheAxis()
    {
        const Metrics metrics = readMetrics(
            logOf("Epoch 3/20\n9/9 - 1s - loss: 0.5\nEpoch 4/20\n9/9 - 1s - loss: 0.4\n"));
        QCOMPARE(textOf(metrics), u"loss=0.5,0.4"_s);
        QCOMPARE(metrics.series.first().steps(), (QList<double>{3, 4}));
    }

    void theSharedSamplesHaveTheirValues()
    {
        SKIP_WITHOUT_REFERENCE();
        const QList<QJsonObject> samples = test::referenceRecords(u"logs/metrics.jsonl"_s);
        QVERIFY(!samples.isEmpty());
        for (const QJsonObject &sample : samples) {
            QList<double> values;
            for (const QJsonValue value : sample["values"_L1].toArray())
                values << value.toDouble();
            const Metrics metrics = readMetrics(logOf(sample["log"_L1].toString().toUtf8()));
            QVERIFY2(std::ranges::any_of(metrics.series,
                                         [&](const Series &series) {
                                             return series.name().contains(
                                                        sample["name"_L1].toString(),
                                                        Qt::CaseInsensitive)
                                                    && series.values() == values;
                                         }),
                     qPrintable(sample["id"_L1].toString() + u' ' + textOf(metrics)));
        }
    }

    void eventFilesAmongTheOutputsAreRead()
    {
        // Written by tensorboardX 2.6, with a text between two scalars, and by TensorBoard 2.20.
        const QByteArray simple =
            "GAAAAAAAAACjf0siCbtnRpnfzdpBGg1icmFpbi5FdmVudDoyecf2txoAAAAAAAAAEpvYLQlLhEaZ383aQRAKKg"
            "0KCwoEbG9zcxUAAAA/"
            "kplwyjkAAAAAAAAAiwc38QlXikaZ383aQRAKKiwKKgoRbm90ZS90ZXh0X3N1bW1hcnlCCwgHEgQSAggBQgF4Sg"
            "gKBgoEdGV4dFtw+KUaAAAAAAAAABKb2C0JhotGmd/N2kEQFCoNCgsKBGxvc3MVzczMPZmsEAc=";
        const QByteArray tensor =
            "SAAAAAAAAAD+"
            "kkidCZtzSpnfzdpBGg1icmFpbi5FdmVudDoyUi4KLHRlbnNvcmJvYXJkLnN1bW1hcnkud3JpdGVyLmV2ZW50X2"
            "ZpbGVfd3JpdGVyl0LJAzAAAAAAAAAAlfXQXwnvekqZ383aQRAUKiMKIQoEbG9zc0IKCAESACoEAABAP0oNCgkK"
            "B3NjYWxhcnMgAaejX9s=";
        const test::Cli cli;
        const QByteArray id = cli.submit(test::job(
            test::role("main", {"cd $JOBSMITH_OUTPUTS; mkdir -p tb/train tb/val",
                                "echo " + simple + " | base64 -d > tb/train/events.out.tfevents.1",
                                "echo " + tensor + " | base64 -d > tb/val/events.out.tfevents.1",
                                "echo score=1"})));
        cli.wait(id);
        QCOMPARE(cli.run({"metrics", id}).out,
                 "{\"score\":[1],\"train/loss\":[0.5,0.1],\"val/loss\":[0.75]}\n");

        const QByteArray whole = QByteArray::fromBase64(simple);
        for (qsizetype place = 0; place < whole.size(); ++place) {
            QByteArray damaged = whole;
            damaged[place] = char(~whole[place]);
            for (const QByteArray &bytes : {damaged, whole.first(place)}) {
                Metrics metrics;
                readEventRecords(logOf(bytes).path, {}, metrics);
                QVERIFY(metrics.series.isEmpty() || textOf(metrics) == "loss=0.5"_L1);
            }
        }
    }

    void theListShowsAndSortsByValuesAndKeepsNotes()
    {
        const test::Cli cli;
        const QByteArray text = test::job(test::role("main", {"echo loss=<% $parameters.rate %>"}),
                                          "parameters:\n  rate: 1\n");
        QByteArrayList ids;
        for (const char *rate : {"rate=10", "rate=nan", "rate=9"})
            cli.wait(ids.emplace_back(cli.submit(text, {"--isolation", "none", "--param", rate})));
        const QJsonDocument sorted =
            cli.run({"list", "--sort", "loss", "--descending", "--column", "rate", "--json"})
                .json();
        QCOMPARE(sorted[0]["values"_L1], (QJsonObject{{u"loss"_s, u"10"_s}, {u"rate"_s, u"10"_s}}));
        QCOMPARE(sorted[2]["values"_L1]["loss"_L1], u"NaN"_s);

        QCOMPARE(cli.run({"note", ids[2], "The Keeper", "--star"}).status, 0);
        for (const QByteArrayList &filter : {QByteArrayList{"--starred"}, {"--search", "keeper"}}) {
            const QJsonArray found =
                cli.run(QByteArrayList{"list", "--json"} + filter).json().array();
            QCOMPARE(found.size(), 1);
            QCOMPARE(found[0]["note"_L1], u"The Keeper"_s);
        }
    }

    void anOutlineLosesNoPeakAndNoNaN()
    {
        QRandomGenerator random(3);
        for (const int size : {5, 401, 30'000, 200'003}) {
            Series series;
            const int peak = random.bounded(size - 1);
            for (int index = 0; index < size; ++index)
                series.append(index == peak       ? 9
                              : index == size - 1 ? NAN
                                                  : random.generateDouble());
            const QList<Series::Sample> outline = series.outline(400, false);
            QVERIFY(outline.size() <= 400);
            QCOMPARE(std::ranges::max(outline, {}, &Series::Sample::high).high, 9);
            QCOMPARE(std::ranges::count_if(outline, &Series::Sample::hasNonFinite), 1);
        }
    }

    void cellsStayText()
    {
        Series series(u"@SUM(1)"_s);
        series.append(-0.5);
        series.append(-INFINITY);
        const QByteArrayList rows =
            toCsv({{{.id = u"id"_s, .name = u"=cmd|\"x\",y"_s}, {{series}}}}).split('\n');
        QCOMPARE(rows[1], "\"id\",\"'=cmd|\"\"x\"\",y\",\"'@SUM(1)\",1,,-0.5\r");
        QVERIFY(rows[2].endsWith(",\"'-inf\"\r"));
    }

    void neitherAFailureNorNaNIsTheBest()
    {
        QList<Score> scores{{{u"nan"_s}, NAN},
                            {{.id = u"failed"_s, .state = RunState::Failed}, 0},
                            {{u"two"_s}, 2},
                            {{u"none"_s}, {}},
                            {{u"one"_s}, 1}};
        rank(scores, isLowerBetter(u"val_loss"_s));
        QCOMPARE(scores.first().run.id, u"one"_s);
        rank(scores, isLowerBetter(u"answer_accuracy"_s));
        QCOMPARE(scores.first().run.id, u"two"_s);
    }

    void theCommandPrintsTheTaskThatLearns()
    {
        const test::Cli cli;
        const QByteArray id =
            cli.submit(test::job(test::role("ps", {"echo shards=1"})
                                 + test::role("worker", {"echo loss=0.5", "echo loss=nan"})));
        cli.wait(id);
        QCOMPARE(cli.run({"metrics", id}).out, "{\"loss\":[0.5,null]}\n");
        QCOMPARE(cli.run({"metrics", id, "--role", "ps"}).out, "{\"shards\":[1]}\n");
        QVERIFY(cli.run({"metrics", id, "--csv"}).out.endsWith("\"loss\",2,,\"NaN\"\r\n"));
    }

    void onlyTheLatestAttemptCounts()
    {
        const test::Cli cli;
        const QByteArray id =
            cli.submit(test::job(test::role("main", {"echo x >> tries",
                                                     "echo loss=$(wc -l < tries)", "exit 1"}),
                                 "jobRetryCount: 1\n"),
                       {"--isolation", "none", "--workdir", "bin"});
        cli.wait(id);
        QCOMPARE(cli.run({"metrics", id}).out, "{\"loss\":[2]}\n");
        QVERIFY(cli.run({"logs", id, "--attempt", "1"}).out.startsWith("loss=1\n[jobsmith] "));
        QCOMPARE(cli.run({"logs", id, "--attempt", "2"}).out, "loss=2\n");
        VERIFY_CONTAINS(cli.run({"logs", id, "--attempt", "3"}).err, "from 1 to 2");
    }

    void aClustersLogIsFetchedForThem()
    {
        const test::Cli cli;
        test::FakeValohai server;
        server.addTo(cli);
        server.say(u"{\"loss\": 0.25}"_s);
        const QByteArray id =
            cli.submit("- step: {name: a, image: b, command: c}\n", {"--target", "vh", "--yes"});
        QCOMPARE(cli.run({"metrics", id}).out, "{\"loss\":[0.25]}\n");
    }

    void runsAreComparedByWhatDiffers()
    {
        const test::Cli cli;
        const QByteArray text = test::job(test::role("main", {"echo loss=<% $parameters.rate %>"}),
                                          "parameters:\n  rate: 1\n  same: 2\n");
        const QByteArray first = cli.submit(text);
        const QByteArray clone = cli.run({"clone", first}).out;
        QCOMPARE(clone, QByteArray(text).replace("sample", "sample-2"));
        const QByteArray second = cli.submit(clone, {"--isolation", "none", "--param", "rate=3"});
        VERIFY_CONTAINS(cli.run({"clone", first}).out, "name: sample-3");
        cli.wait(first);
        cli.wait(second);
        QCOMPARE(cli.run({"compare", first, second}).out.simplified(),
                 "RUN " + first + ' ' + second + " rate 1 3 last.loss 1 3");
        VERIFY_CONTAINS(cli.run({"compare", first, second, "--diff"}).out,
                        "-  rate: 1\n+  rate: 3\n");
    }
};

JOBSMITH_TEST(TestMetrics)
#include "tst_Metrics.moc"
