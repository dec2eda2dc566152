#include "core/Time.h"
#include "runs/HistorySchema.h"
#include "runs/RunQuery.h"
#include "runs/RunStore.h"
#include "runs/SweepStore.h"
#include "support/Checks.h"
#include "support/Files.h"
#include "support/Suite.h"

#include <QSqlQuery>
#include <QTemporaryDir>

using namespace jobsmith;

namespace {

Run sampleRun()
{
    return {.id = Run::newId(),
            .name = u"it's; DROP TABLE runs"_s,
            .target = u"local"_s,
            .submitted = utcTime(1000),
            .isolation = u"sandbox"_s,
            .tasks = {{u"ps"_s, 0}, {u"worker"_s, 1, RunState::Failed, 3, 2}}};
}

} // namespace

class TestRunStore : public QObject
{
    Q_OBJECT

private slots:
    void anotherConnectionSeesEachChangeOnce()
    {
        const QTemporaryDir folder;
        RunStore writer(folder.path());
        RunStore reader(folder.path());
        Run run = sampleRun();
        VERIFY_OK(writer.add(run, {u"openpai"_s, "text"}));
        VERIFY_OK(writer.add(sampleRun(), {}));

        const qint64 revision = reader.changesSince(0)->revision;
        QVERIFY(reader.changesSince(revision)->runs.isEmpty());
        run.exitCode = 0;
        VERIFY_OK(writer.update(run));
        QCOMPARE(reader.changesSince(revision)->runs, QList{run});
        QCOMPARE(reader.source(run.id)->text, "text");
    }

    void aFinishedRunStaysAsItEnded()
    {
        const QTemporaryDir folder;
        RunStore store(folder.path());
        Run run = sampleRun();
        run.state = RunState::Succeeded;
        run.finished = run.submitted;
        VERIFY_OK(store.add(run, {}));
        run.state = RunState::Unknown;
        VERIFY_OK(store.update(run));
        QCOMPARE(store.find(run.id)->state, RunState::Succeeded);
    }

    void migrationsKeepRowsAndNewerFilesAreLeftAlone()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath(u"test.sqlite"_s);
        const QStringList first{u"CREATE TABLE t (a)"_s, u"INSERT INTO t VALUES (5)"_s};
        const QStringList second{u"ALTER TABLE t ADD b DEFAULT 6"_s};
        const auto read = [&](const Database::Migrations &migrations, const QString &column) {
            Database database(path, migrations);
            int value = 0;
            return database
                .transaction(Database::Access::Read,
                             [&] {
                                 return database.execute(
                                     u"SELECT %1 FROM t"_s.arg(column), {},
                                     [&](const QSqlQuery &row) { value = row.value(0).toInt(); });
                             })
                .map([&] { return value; });
        };
        QCOMPARE(read({first}, u"a"_s).value_or(0), 5);
        QCOMPARE(read({first, second}, u"a + b"_s).value_or(0), 11);

        const QByteArray before = test::contentOf(path);
        VERIFY_CONTAINS(read({first}, u"a"_s).error().message, u"newer"_s);
        QCOMPARE(test::contentOf(path), before);
    }

    void aHistoryOfVersionOneOpensWhole()
    {
        const QTemporaryDir folder;
        const QStringList versionOne{
            u"CREATE TABLE runs (id TEXT PRIMARY KEY, name TEXT, target TEXT, submitted_ms "
            u"INTEGER, "
            "isolation TEXT, work_folder TEXT, state TEXT, exit_code INTEGER, message TEXT, "
            "retries INTEGER, finished_ms INTEGER, tasks TEXT, revision INTEGER)"_s,
            u"CREATE TABLE sources (run_id TEXT PRIMARY KEY REFERENCES runs, format TEXT, text BLOB)"_s,
            u"INSERT INTO runs VALUES ('a', 'n', 'local', 1000, 'none', '/w', 'failed', 3, 'm', 1, "
            u"2000, "
            "'[{\"role\":\"r\",\"index\":1,\"state\":\"failed\",\"exitCode\":3,\"retries\":2}]', 1)"_s,
            u"INSERT INTO sources VALUES ('a', 'openpai', 'text')"_s};
        VERIFY_OK(Database(folder.filePath(u"runs.sqlite"_s), {versionOne})
                      .transaction(Database::Access::Read, [] { return Result<>(); }));

        RunStore store(folder.path());
        const auto at = [](qint64 ms) { return utcTime(ms); };
        const Run run{u"a"_s,
                      u"n"_s,
                      u"local"_s,
                      RunState::Failed,
                      3,
                      u"m"_s,
                      1,
                      at(1000),
                      at(1000),
                      at(2000),
                      u"none"_s,
                      u"/w"_s,
                      {{u"r"_s, 1, RunState::Failed, 3, 2}}};
        QCOMPARE(store.changesSince(0)->runs, QList{run});
        QCOMPARE(store.source(run.id)->text, "text");
        QCOMPARE(store.logPath(run, LogRef::of(run, run.tasks.first())),
                 folder.filePath(u"runs/a/task-0.log"_s));
        VERIFY_OK(store.add(sampleRun(), {}));
    }

    void aHistoryOfVersionTwoHasNewsOnlyOfWhatWasUnfinished()
    {
        const QTemporaryDir folder;
        Database old(folder.filePath(u"runs.sqlite"_s), historySchema().first(2));
        VERIFY_OK(old.transaction(Database::Access::Write, [&] {
            return old
                .execute(
                    u"INSERT INTO runs (id, state, finished_ms, revision) VALUES ('a', 'failed', 1, 1), ('b', 'running', NULL, 2)"_s)
                .and_then([&] {
                    return old.execute(u"INSERT INTO sources VALUES ('a', 'openpai', 'text')"_s);
                });
        }));
        RunStore store(folder.path());
        QCOMPARE(store.source(u"a"_s)->text, "text");
        QCOMPARE(store.source(u"a"_s)->origin, Origin());
        QCOMPARE(store.takeNews()->size(), 0);
        VERIFY_OK(store.update({.id = u"b"_s,
                                .state = RunState::Failed,
                                .finished = QDateTime::currentDateTimeUtc()}));
        QCOMPARE(store.takeNews()->size(), 1);
        QCOMPARE(store.takeNews()->size(), 0);
    }

    void aListKeepsWhatADetailHasTold()
    {
        const QTemporaryDir folder;
        RunStore store(folder.path());
        Run detail = sampleRun();
        detail.remoteId = u"alice~j"_s;
        detail.server = u"pai.test"_s;
        detail.state = RunState::Failed;
        detail.tasks.first().state = RunState::Stopped;
        detail.finished = detail.submitted;
        Run row = detail;
        row.tasks.clear();
        row.isSummary = true;
        detail.exitCode = 3;
        detail.tags = {u"t"_s};
        row.tags = detail.tags;
        detail.tasks.last().ports = {{u"ssh"_s, u"1,2"_s}};
        const QList<Run> stored = store.mirror({detail}).value();

        Run late = row;
        late.state = RunState::Running;
        late.finished = {};
        QCOMPARE(store.mirror({row, late})->last(), stored.first());
        QCOMPARE(store.changesSince(0)->runs, stored);
    }

    void aJobThatIsListedTwiceKeepsItsEnd()
    {
        const QTemporaryDir folder;
        RunStore store(folder.path());
        Run running = sampleRun();
        running.remoteId = u"\"odd\" \\ é"_s;
        running.server = u"pai.test"_s;
        running.state = RunState::Running;
        Run ended = running;
        ended.state = RunState::Succeeded;
        ended.finished = ended.submitted;
        VERIFY_OK(store.mirror({running}));
        QCOMPARE(store.mirror({ended, running})->last().state, RunState::Succeeded);
        QCOMPARE(store.changesSince(0)->runs.size(), 1);
    }

    void aSearchIgnoresCaseOnlyOnThisComputer()
    {
        Run run{.name = u"ResNet-Ärger"_s};
        QVERIFY(RunQuery{.text = u"sNET-äR"_s}.matches(run));
        QVERIFY(!RunQuery{.text = u"snet-ar"_s}.matches(run));
        run.remoteId = u"j"_s;
        QVERIFY(!RunQuery{.text = u"sNET-äR"_s}.matches(run));
        QVERIFY(RunQuery{.text = u"sNet-Är"_s}.matches(run));
    }

    void aHistoryOfVersionThreeGetsItsOwnRunsBack()
    {
        const QTemporaryDir folder;
        Database old(folder.filePath(u"runs.sqlite"_s), historySchema().first(3));
        const QStringList rows{
            u"INSERT INTO runs (id, remote_id, cluster_facts, revision, submitted_ms) VALUES "
            "('own', 'a', '{\"foreign\":true}', 1, 5), ('other', 'b', '{\"foreign\":true}', 2, 6)"_s,
            u"INSERT INTO sources VALUES ('own', 'openpai', 'text', '{}')"_s,
            u"INSERT INTO sweeps VALUES ('s', 'n', 'local', 1, '[]', 'openpai', 'text', '{}', 0, 0)"_s};
        for (const QString &row : rows)
            VERIFY_OK(old.transaction(Database::Access::Write, [&] { return old.execute(row); }));

        RunStore store(folder.path());
        QVERIFY(!store.find(u"own"_s)->isForeign && store.find(u"other"_s)->isForeign);
        QVERIFY(!store.find(u"own"_s)->started.isValid());
        QCOMPARE(SweepStore(store).idleWithTextInKeychain(u"local"_s)->first().source.text, "text");
    }
};

JOBSMITH_TEST(TestRunStore)
#include "tst_RunStore.moc"
