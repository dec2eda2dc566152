#include "formats/FieldPath.h"
#include "formats/yamlfile/YamlFile.h"
#include "support/Checks.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"

using namespace jobsmith;
using test::job;
using test::role;

namespace {

Result<JobFile> assign(const JobFile &file, const QString &path, const QString &value)
{
    return parseFieldPath(file, 0, path).and_then([&](const FieldRef &field) {
        return file.edited(SetField{field, value});
    });
}

QByteArray plugin(const QByteArray &lines)
{
    return "extras:\n  com.microsoft.pai.runtimeplugin:\n    - plugin: " + lines;
}

} // namespace

class TestFormFields : public QObject
{
    Q_OBJECT

private slots:
    void aNewValueAddsJustItsLines_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QByteArray>("added");
        const auto row = [](const char *path, const char *value, const QByteArray &added) {
            QTest::newRow(path) << QString::fromUtf8(path) << QString::fromUtf8(value) << added;
        };
        row("description", "One\ntwo", "description: |-\n  One\n  two\n");
        row("priority", "oppo", "extras:\n  hivedScheduler:\n    jobPriorityClass: oppo\n");
        row("gang", "false", "extras:\n  gangAllocation: false\n");
        row("ssh", "true", plugin("ssh\n      parameters:\n        jobssh: true\n"));
        row("roles.main.minFailed", "never", "    completion:\n      minFailedInstances: -1\n");
        row("roles.main.minSucceeded", "1", "    completion:\n      minSucceededInstances: 1\n");
        row("roles.main.taskRetries", "0", "    taskRetryCount: 0\n");
        row("roles.main.infiniband", "true",
            "    extraContainerOptions:\n      infiniband: true\n");
        row("roles.main.preCommands", "cd /tmp",
            "deployments:\n  - name: default\n    taskRoles:\n      main:\n        preCommands:\n"
            "          - cd /tmp\ndefaults:\n  deployment: default\n");
    }

    void aNewValueAddsJustItsLines()
    {
        QFETCH(QString, path);
        QFETCH(QString, value);
        QFETCH(QByteArray, added);
        const auto set = assign(JobFile::read(job()), path, value);
        VERIFY_OK(set);
        QCOMPARE(set->text(), job() + added);
        QVERIFY(set->diagnostics().isEmpty());
        const FieldRef field = *parseFieldPath(*set, 0, path);
        QCOMPARE(set->fieldText(field), value);
        QCOMPARE(set->fieldAt(set->fieldRange(field)->begin), field);
        QCOMPARE(assign(*set, path, {})->text(), job());
    }

    void everyFieldHasHelp()
    {
        for (const FieldSpec &spec : JobFile::read(job()).format().fields())
            QVERIFY2(!spec.help.isEmpty(), qPrintable(spec.name));
    }

    void aDefaultIsNotWritten()
    {
        for (const auto &[path, value] : {std::pair{u"gang"_s, u"true"_s},
                                          {u"ssh.barrier"_s, u"false"_s},
                                          {u"storages"_s, u"none"_s}})
            QCOMPARE(assign(JobFile::read(job()), path, value)->text(), job());
    }

    void badValuesAreRefused()
    {
        const JobFile file = JobFile::read(job());
        QCOMPARE(test::errorCode(assign(file, u"gang"_s, u"maybe"_s)), u"not-a-flag"_s);
        QCOMPARE(test::errorCode(assign(file, u"roles.main.minFailed"_s, u"some"_s)),
                 u"not-a-number"_s);
        QCOMPARE(test::errorCode(assign(file, u"storages.nfs"_s, u"data"_s)), u"bad-path"_s);
        QCOMPARE(
            test::errorCode(assign(file, u"ssh.key"_s, u"-----BEGIN OPENSSH PRIVATE KEY-----"_s)),
            u"private-key"_s);
    }

    void anAddressThatIsSharedIsLeftToTheOtherRole()
    {
        JobFile file = JobFile::read(
            job(role("a", {"ls <% $data.uri[1] %> <% $output.uri %>"}) + role("b", {"ls"})));
        for (const QString &name : {u"a"_s, u"b"_s}) {
            file = *assign(file, u"roles.%1.data"_s.arg(name), u"/one\n/two"_s);
            file = *assign(file, u"roles.%1.output"_s.arg(name), u"/out"_s);
        }
        QCOMPARE(file.text().count("type: data"), 1);
        file = *assign(file, u"roles.a.output"_s, u"/mine"_s);
        QVERIFY(file.diagnostics().isEmpty());
        QCOMPARE(file.jobs()[0].roles[0].script, u"ls /two /mine"_s);
        QCOMPARE(file.fieldText({Field::Output, 1}), u"/out"_s);
    }

    void aRenamedEntryTakesItsUsesAlong()
    {
        const QByteArray pattern = job(
            role("ps", {"echo <% $parameters.@ %> <%$parameters.ab%> <% $secrets.a %> "
                        "$PAI_CONTAINER_HOST_#_PORT_LIST"})
                    .replace("gpu: 0", "gpu: 0, ports: {#: 1, my_sync: 1}")
                + role("w",
                       {"echo $PAI_PORT_LIST_ps_0_# ${PAI_ps_0_#_PORT} $PAI_ps_0_my_sync_PORT"}),
            "parameters: {@: 1, ab: 2}\nsecrets: {a: s3cret}\n");
        const auto filled = [&](const char *parameter, const char *port) {
            return QByteArray(pattern).replace('@', parameter).replace('#', port);
        };
        const JobFile file = JobFile::read(filled("a", "sync"));
        QCOMPARE(file.edited(RenameEntry{{Field::Parameter}, 0, u"rate"_s})->text(),
                 filled("rate", "sync"));
        QCOMPARE(file.edited(RenameEntry{{Field::Port}, 0, u"grpc"_s})->text(),
                 filled("a", "grpc"));
        QVERIFY(!file.edited(RenameEntry{{Field::Parameter}, 0, u"ab"_s}));
        QVERIFY(!file.edited(RenameEntry{{Field::Port}, 0, u"a b"_s}));
    }

    void theLastEntryTakesItsMapAlong()
    {
        const QList<FieldRef> entries{{Field::Port, 0, u"web"_s},
                                      {Field::Parameter, 0, u"rate"_s},
                                      {Field::Secret, 0, u"key"_s}};
        for (const FieldRef &entry : entries) {
            const auto added = JobFile::read(job()).edited(SetField{entry, u"2"_s});
            QCOMPARE(added->fieldKeys(entry), QStringList{entry.key});
            QCOMPARE(added->edited(RemoveEntry{entry})->text(), job());
        }
    }

    void aDuplicateHasAllThatItsOriginalHas()
    {
        const JobFile file =
            JobFile::read(job(role("worker", {"ls"}, "extraContainerOptions: {infiniband: true}"),
                              "deployments: [{name: d, taskRoles: {worker: {preCommands: "
                              "[pwd]}}}]\ndefaults: {deployment: d}\n"
                              "extras:\n  hivedScheduler: {taskRoles: {worker: {skuType: DT}}}\n"
                              "  com.microsoft.pai.runtimeplugin: [{plugin: cmd, taskroles: "
                              "[worker], parameters: {preCommands: [id]}}]\n"));
        const auto doubled = file.edited(DuplicateRole());
        VERIFY_OK(doubled);
        QVERIFY(doubled->diagnostics().isEmpty());
        const Role copy = doubled->jobs()[0].roles.value(1);
        QCOMPARE(copy.name, u"worker2"_s);
        QCOMPARE(copy.script, u"pwd\nls"_s);
        QCOMPARE(copy.skuType, u"DT"_s);
        QCOMPARE(copy.preHooks.size(), 1);
        QCOMPARE(doubled->edited(RemoveRole{1})->text(), file.text());
    }

    void theOldStoragePluginIsReadAndThenReplaced()
    {
        const JobFile file = JobFile::read(
            job() + plugin("teamwise_storage\n      parameters: {storageConfigNames: [a, b]}\n"));
        QCOMPARE(file.fieldKeys({Field::Storage}), (QStringList{u"a"_s, u"b"_s}));
        QCOMPARE(file.edited(RemoveEntry{{Field::Storage, 0, u"a"_s}})->text(),
                 job() + "extras:\n  storages:\n    - name: b\n");
        QCOMPARE(assign(file, u"storages"_s, u"none"_s)->text(), job());
    }

    void aLoginBelongsToOneRegistry()
    {
        JobFile file = *assign(JobFile::read(job()), u"roles.main.image"_s, u"a.test/x"_s);
        const QByteArray without = file.text();
        file = *assign(*assign(file, u"roles.main.registryUser"_s, u"me"_s),
                       u"roles.main.registryPassword"_s, u"p&ss"_s);
        QVERIFY(file.diagnostics().isEmpty());
        QCOMPARE(treeOf(file).root()["secrets"]["docker_password"].text, "p&ss");
        QCOMPARE(file.fieldText({Field::RegistryPassword}), u"p&ss"_s);
        const JobFile moved = *assign(file, u"roles.main.image"_s, u"b.test/x"_s);
        QCOMPARE(moved.fieldText({Field::RegistryPassword}), QString());
        QVERIFY(!assign(moved, u"roles.main.registryUser"_s, u"you"_s)->text().contains("p&ss"));
        QCOMPARE(assign(file, u"roles.main.registryUser"_s, {})->text(), without);
    }
};

JOBSMITH_TEST(TestFormFields)
#include "tst_FormFields.moc"
