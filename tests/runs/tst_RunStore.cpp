#include "runs/RunStore.h"
#include "support/Checks.h"
#include "support/Files.h"

#include <QSqlQuery>
#include <QTemporaryDir>

using namespace jobsmith;

namespace {

Run sampleRun()
{
    return {.id = Run::newId(),
            .name = u"it's; DROP TABLE runs"_s,
            .target = u"local"_s,
            .submitted = QDateTime::fromMSecsSinceEpoch(1000, Qt::UTC),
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

    void aDamagedFileIsReportedAndKept()
    {
        const QTemporaryDir folder;
        const QByteArray damaged(5000, 'x');
        const QString path = test::writeFile(folder.filePath(u"runs.sqlite"_s), damaged);
        VERIFY_CONTAINS(RunStore(folder.path()).changesSince(0).error().message,
                        u"not a database"_s);
        QCOMPARE(test::contentOf(path), damaged);
    }
};

QTEST_GUILESS_MAIN(TestRunStore)
#include "tst_RunStore.moc"
