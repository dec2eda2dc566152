#include "formats/JobFile.h"
#include "formats/Registry.h"
#include "support/Checks.h"
#include "support/Cli.h"
#include "support/Files.h"
#include "support/Suite.h"

#include <QJsonArray>
#include <QRegularExpression>

using namespace jobsmith;

namespace {

Result<Import> convert(const QByteArray &text)
{
    return findImporter({}, u"openpai-v1"_s)->convert(text);
}

/// Apostrophes stand for quotes.
QByteArray oldJob(const QByteArray &ofJob = {}, const QByteArray &ofRole = "'command': 'ls'",
                  const QByteArray &otherRoles = {})
{
    return QByteArray("{'jobName': 'old', 'image': 'ubuntu', " + ofJob
                      + "'taskRoles': [{'name': 'main', " + ofRole + "}" + otherRoles + "]}")
        .replace('\'', '"');
}

QStringList reportOf(const Import &import)
{
    QStringList messages;
    for (const Diagnostic &note : import.report)
        messages.append(note.message);
    return messages;
}

Job converted(const QByteArray &text)
{
    return JobFile::read(convert(text).value_or(Import()).text).jobs().value(0);
}

} // namespace

class TestOldJobs : public QObject
{
    Q_OBJECT

private slots:
    void publishedJobs_data()
    {
        SKIP_WITHOUT_REFERENCE();
        QTest::addColumn<QString>("path");
        const QStringList paths =
            (test::filesUnder(test::referencePath(u"openpai/jobs/v1"_s))
             + test::filesUnder(test::referencePath(u"public-jobs/openpai-v1"_s)))
                .filter(u".json"_s);
        QCOMPARE(paths.size(), 32);
        for (const QString &path : paths)
            QTest::newRow(qPrintable(path.section(u'/', -1))) << path;
    }

    void publishedJobs()
    {
        QFETCH(QString, path);
        const QByteArray text = test::contentOf(path);
        QVERIFY(findImporter(text));
        const auto import = convert(text);
        VERIFY_OK(import);
        const JobFile file = JobFile::read(import->text);
        QCOMPARE(file.diagnostics().value(0).message, QString());

        const QRegularExpression comment(u"^\\s*// (.*)$"_s, QRegularExpression::MultilineOption);
        for (const QRegularExpressionMatch &match : comment.globalMatch(QString::fromUtf8(text)))
            VERIFY_CONTAINS(import->text, "# " + match.captured(1).toUtf8());
        const QJsonDocument old =
            QJsonDocument::fromJson(QString::fromUtf8(text).remove(comment).toUtf8());
        const QJsonArray oldRoles = old["taskRoles"_L1].toArray();
        const QList<Role> roles = file.jobs().first().roles;
        QCOMPARE(roles.size(), oldRoles.size());
        for (qsizetype i = 0; i < roles.size(); ++i) {
            QCOMPARE(roles[i].image, old["image"_L1].toString());
            QCOMPARE(roles[i].instances, oldRoles[i]["taskNumber"_L1].toInteger());
            QCOMPARE(roles[i].cpu, oldRoles[i]["cpuNumber"_L1].toDouble());
            QCOMPARE(roles[i].gpu, oldRoles[i]["gpuNumber"_L1].toInteger());
            QCOMPARE(roles[i].memoryMB, oldRoles[i]["memoryMB"_L1].toInteger());
            QCOMPARE(roles[i].ports.size(), oldRoles[i]["portList"_L1].toArray().size());
        }
    }

    void commentsGoAboveWhatTheySpokeOf()
    {
        const auto import =
            convert("/* Top\r\n * two */\r\n{\t\"jobName\": \"old\", // its name\r\n\"image\": "
                    "\"ubuntu\", \"taskRoles\": [\r\n// the role\r\n"
                    "{\"name\": \"a\",\r\n/* cores */ \"cpuNumber\": 2,\r\n\"command\": \"curl "
                    "http://x/*,]\",\r\n},\r\n],\r\n}");
        VERIFY_OK(import);
        QVERIFY(
            import->text.startsWith("# Top\n# two\nprotocolVersion: 2\n# its name\nname: old\n"));
        VERIFY_CONTAINS(import->text, "  # the role\n  a:\n");
        VERIFY_CONTAINS(import->text, "      # cores\n      cpu: 2\n");
        QCOMPARE(JobFile::read(import->text).fieldText({Field::Commands}), u"curl http://x/*,]"_s);
    }

    void thresholdsAndRetriesKeepTheirMeaning()
    {
        const Completion usual = converted(oldJob()).roles[0].completion;
        QVERIFY(usual.failures == 1 && !usual.successes);
        const Completion never =
            converted(
                oldJob(
                    {},
                    "'command': 'ls', 'minFailedTaskCount': null, 'minSucceededTaskCount': null"))
                .roles[0]
                .completion;
        QVERIFY(!never.failures && !never.successes);
        QCOMPARE(converted(oldJob("'retryCount': '3', ")).retries, 3);
        const Job retried = converted(oldJob("'retryCount': -1, "));
        QVERIFY(retried.retries > 1000 && retried.roles[0].script.endsWith("ls"_L1));
        QVERIFY(converted(oldJob("'retryCount': -2, ")).roles[0].script.endsWith("ls\nexit 1"_L1));
    }

    void namesBecomeOnesThatStart()
    {
        QStringList names;
        const Job job =
            converted(oldJob({}, "'command': 'ls'",
                             ", {'name': 'A_b', 'command': 'ls'}, {'name': 'ab', 'command': 'ls'}, "
                             "{'name': '1.x', 'command': 'ls'}, {'name': 'ab', 'command': 'ls'}"));
        for (const Role &role : job.roles)
            names.append(role.name);
        QCOMPARE(names.join(u' '), u"main ab2 ab role1x ab3"_s);
    }

    void nothingIsDroppedInSilence()
    {
        const QStringList report = reportOf(*convert(
            oldJob("'gpuType': 'K80', 'authFile': 'hdfs://x', 'colour': 1, 'jobEnvs': {'a-b': 1}, ",
                   "'command': 'ls $PAI_DEFAULT_FS_URI', 'size': 2, 'portList': [{'label': "
                   "'web.ui', 'beginAt': 80}]")));
        for (const char *word : {"gpuType", "HDFS address", "registry user", "colour", "a-b",
                                 "size", "web_ui\"", "fixed ports"})
            QVERIFY2(report.filter(QString::fromLatin1(word)).size() == 1, word);
    }

    void aBrokenFileNamesItsFault()
    {
        for (const auto &[text, word] :
             {std::pair{oldJob("'a': 1 "), "not valid JSON"},
              {oldJob("/* "), "never closed"},
              {oldJob({}, "'cpuNumber': 1"), "\"command\" is missing"},
              {oldJob({}, "'command': 'ls', 'gpuNumber': 'two'"), "whole number"},
              {oldJob({}, "'command': 'ls'", ", 7"), "list of objects"}}) {
            const auto import = convert(text);
            QVERIFY2(!import && import.error().range, word);
            VERIFY_CONTAINS(import.error().message, QString::fromLatin1(word));
        }
    }

    void aConvertedJobRunsAsItDid()
    {
        test::Cli cli;
        cli.addProgram("hdfs", "echo hdfs \"$@\"; mkdir code; echo 'echo "
                               "$PAI_TASK_ROLE_TASK_COUNT_my_ps' >code/run.sh");
        const QByteArray text = oldJob("'codeDir': '$PAI_DEFAULT_FS_URI/a/code', 'dataDir': '/my "
                                       "data/$PAI_JOB_NAME', 'jobEnvs': {'ODD': 'a $b <% c %>'}, ",
                                       "'cpuNumber': 3, 'memoryMB': 200, 'command': 'false; cd "
                                       "code && sh run.sh; echo $PAI_TASK_ROLE_NAME "
                                       "$PAI_TASK_ROLE_INDEX $PAI_TASK_CPU_NUM $PAI_TASK_MEM_MB "
                                       "$UNSET $PAI_DATA_DIR ${PAI_OUTPUT_DIR%/*/*} $ODD'")
                                    .replace("main", "my_ps");
        const QByteArray path = test::writeFile(cli.path(u"old.json"_s), text).toUtf8();
        const test::Cli::Outcome converting = cli.run({"convert", path, "--to", "openpai"});
        VERIFY_CONTAINS(converting.err, "\"my_ps\" is now \"myps\"");
        const QByteArray id =
            cli.submit(cli.run({"set", "-", "parameters.hdfs=hdfs://nn"}, converting.out).out);
        QCOMPARE(cli.wait(id)["state"_L1], u"succeeded"_s);
        QCOMPARE(cli.log(id), "hdfs dfs -get hdfs://nn/a/code .\n1\nmy_ps 0 3 200 /my data/old "
                              "hdfs://nn/Output a $b <% c %>\n");

        QCOMPARE(cli.run({"show", path}).json()["format"_L1], u"openpai-v1"_s);
        QCOMPARE(cli.run({"validate", path}).status, 0);
        QCOMPARE(cli.run({"set", path, "name=x", "-i"}).status, 1);
        QCOMPARE(test::contentOf(QString::fromUtf8(path)), text);
    }
};

JOBSMITH_TEST(TestOldJobs)
#include "tst_OldJobs.moc"
