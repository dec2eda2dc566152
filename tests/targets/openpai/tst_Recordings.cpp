#include "formats/Redaction.h"
#include "formats/Runtime.h"
#include "formats/yamlfile/YamlFile.h"
#include "job/Fit.h"
#include "support/Checks.h"
#include "support/FakePai.h"
#include "support/Files.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"
#include "support/TestWorkspace.h"
#include "targets/openpai/JobReader.h"
#include "targets/openpai/Payload.h"
#include "targets/openpai/Refusals.h"

#include <QDir>

using namespace jobsmith;

namespace {

JobFile recordedJob(const char *name)
{
    return JobFile::read(test::recordedRequest(test::exchange(name)).body);
}

Error recordedRefusal(const char *name)
{
    const test::Reply reply = test::recordedReply(name);
    return openpai::explainRefusal(u"pai"_s, {reply.status, reply.headers, reply.body},
                                   recordedJob(name));
}

QByteArrayList recordedSubmissions()
{
    QByteArrayList names;
    for (const QFileInfo &file :
         QDir(test::referencePath(u"openpai/exchanges"_s)).entryInfoList({u"submit-*"_s}))
        names.append(file.completeBaseName().toUtf8());
    return names;
}

} // namespace

/// The client's reading of what the real server said.
class TestRecordings : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { SKIP_WITHOUT_REFERENCE(); }

    void everyRefusalGetsAdviceOfItsOwn()
    {
        int refusals = 0;
        for (const QByteArray &name : recordedSubmissions()) {
            // That one answers a JSON content type, which Jobsmith never sends.
            if (test::recordedReply(name.constData()).status == 202
                || name.endsWith("json-type-yaml-body"))
                continue;
            const QString message = recordedRefusal(name.constData()).message;
            QVERIFY2(!message.contains("show this to"_L1) && message.count(u'.') >= 2
                         && !message.contains(u'\\') && !message.contains(u'\n'),
                     (name + ": " + message.toUtf8()).constData());
            ++refusals;
        }
        QCOMPARE_GE(refusals, 30);
    }

    void refusalsPointAtTheirField_data()
    {
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("words");
        QTest::newRow("submit-over-quota")
            << "roles.main.instances" << "needs 5 SKUs, and the virtual cluster \"default\" has 4";
        QTest::newRow("submit-forbidden-vc")
            << "queue" << "\"restricted\" does not exist, or is not yours";
        QTest::newRow("submit-sku-type-not-in-vc")
            << "roles.main.skuType" << "has no SKU CPU. Choose one of these for the role main: DT.";
        QTest::newRow("submit-unknown-sku-type")
            << "roles.main.skuType" << "does not know a SKU type";
        QTest::newRow("submit-invalid-schema") << "name" << "name should match pattern";
        QTest::newRow("submit-unclosed-tag") << "roles.main.commands" << "Add %>";
        QTest::newRow("submit-bad-priority-class")
            << "priority" << "Choose one of: prod, test, oppo.";
        QTest::newRow("submit-unknown-storage") << "storages" << "\"nfs-other\"";
    }

    void refusalsPointAtTheirField()
    {
        const Error error = recordedRefusal(QTest::currentDataTag());
        QFETCH(const QString, words);
        VERIFY_CONTAINS(error.message, words);
        QTEST(error.field, "field");
        QVERIFY(error.range);
    }

    void theVerdictForeseesEveryRefusalOfResources()
    {
        test::FakePai pai;
        test::TestWorkspace here(pai);
        VERIFY_OK(test::await<void>([&](QObject *context, const auto &done) {
            here.cluster().refreshCapacity(context, done);
        }));
        int judged = 0;
        for (const QByteArray &name : recordedSubmissions()) {
            const test::Reply reply = test::recordedReply(name.constData());
            const bool isOfResources = reply.body.contains("SKU") || reply.body.contains("skuType")
                                       || reply.body.contains("'gpu'") || reply.status == 403;
            if (test::exchange(name.constData())["scheduler"_L1] != "hivedscheduler"_L1
                || (reply.status != 202 && !isOfResources))
                continue;
            const Fit fit =
                Fit::of(recordedJob(name.constData()).jobs().first(), here.cluster().capacity());
            QVERIFY2((fit.verdict == Verdict::NeverFits) == isOfResources,
                     (name + ": " + fit.describe().toUtf8()).constData());
            ++judged;
        }
        QCOMPARE_GE(judged, 25);
    }

    void details_data()
    {
        QTest::addColumn<QString>("summary");
        QTest::newRow("job-detail-just-submitted") << "waiting";
        QTest::newRow("job-detail-succeeded") << "succeeded, finished, exit 0, main 0 succeeded 0";
        QTest::newRow("job-detail-failed") << "failed, finished, exit 3, main 0 failed 3";
        QTest::newRow("job-detail-failed-command-not-found")
            << "failed, finished, exit 127, main 0 failed 127";
        QTest::newRow("job-detail-failed-out-of-memory") << "failed, finished, main 0 failed";
        QTest::newRow("job-detail-stop-requested") << "stopping, main 0 running";
        QTest::newRow("job-detail-stopped") << "stopped, finished, main 0 stopped";
    }

    void details()
    {
        const Run run =
            openpai::runFromDetail(
                QJsonDocument::fromJson(test::recordedReply(QTest::currentDataTag()).body).object())
                .value();
        QStringList parts{stateName(run.state), run.isFinished() ? u"finished"_s : QString(),
                          run.exitCode ? u"exit %1"_s.arg(*run.exitCode) : QString()};
        for (const TaskStatus &task : run.tasks)
            parts << (task.label() + u' ' + stateName(task.state)
                      + (task.exitCode ? u" %1"_s.arg(*task.exitCode) : QString()));
        parts.removeAll(QString());
        QTEST(parts.join(u", "), "summary");
    }

    void aJobThatIsCleaningUpHasNotEnded()
    {
        for (const char *name :
             {"job-detail-failed-but-still-cleaning-up", "job-detail-between-attempts"}) {
            const Run run = openpai::runFromDetail(
                                QJsonDocument::fromJson(test::recordedReply(name).body).object())
                                .value();
            QVERIFY(run.state == RunState::Running && !run.isFinished() && !run.exitCode);
        }
    }

    void secretsThatWouldStayReadableAreSentSoThatTheyAreMasked_data()
    {
        QTest::addColumn<QString>("change");
        QTest::newRow("submit-secrets") << "";
        QTest::newRow("submit-secrets-quoted-key-not-masked") << "Removed the quotes";
        QTest::newRow("submit-secrets-swallow-quoted-key") << "Removed the quotes";
        QTest::newRow("submit-secrets-in-json-text-not-masked")
            << "Rewrote the text in block style";
        QTest::newRow("submit-anchor-inside-secrets") << "Rewrote the text in block style";
    }

    void secretsThatWouldStayReadableAreSentSoThatTheyAreMasked()
    {
        QFETCH(const QString, change);
        const JobFile file = recordedJob(QTest::currentDataTag());
        const Result<openpai::Payload> payload = openpai::Payload::of(file);
        VERIFY_OK(payload);
        QCOMPARE(payload->changes.value(0).left(std::max<qsizetype>(change.size(), 1)), change);
        QCOMPARE(payload->file.text() == file.text(), change.isEmpty());
        QVERIFY(sameMeaning(treeOf(payload->file).root(), treeOf(file).root()));
        VERIFY_CONTAINS('\n' + payload->file.text(), "\nsecrets:");
    }

    void aSecretInAListIsAskedForToo()
    {
        const QByteArray config =
            test::recordedReply("config-secrets").body.replace("$secrets.key", "$secrets.keys[0]");
        const Redaction clone = findBlanks(JobFile::read(openpai::textFromConfig(config).value()));
        const JobFile file = JobFile::read(refill(clone, {{u"secrets.keys.0"_s, u"v"_s}}));
        const Runtime &runtime = file.runtime();
        const Job job = file.jobs().first();
        QCOMPARE(runtime.launch(job, runtime.foreseenContext(job, 0, {}))->script, u"echo v"_s);
    }

    void aConfigBecomesAValidJobThatAsksForItsSecrets()
    {
        const JobFile file = JobFile::read(
            openpai::textFromConfig(test::recordedReply("config-secrets").body).value());
        QVERIFY(!file.firstError());
        const JobFile filled =
            JobFile::read(refill(findBlanks(file), {{u"secrets.key"_s, u"a: \"b\" #c"_s}}));
        QCOMPARE(treeOf(filled).root()["secrets"]["key"].string(), u"a: \"b\" #c"_s);
    }
};

JOBSMITH_TEST(TestRecordings)
#include "tst_Recordings.moc"
