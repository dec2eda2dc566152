#include "formats/FieldPath.h"
#include "support/Checks.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"

#include <QRandomGenerator>

using namespace jobsmith;
using test::job;
using test::role;

namespace {

Result<JobFile> set(const QByteArray &text, const QString &path, const QString &value)
{
    const JobFile file = JobFile::read(text);
    return parseFieldPath(file, 0, path).and_then([&](const FieldRef &field) {
        return file.edited(SetField{field, value});
    });
}

/// The edit must turn the first `from` in the text into `to`, and do nothing else.
void row(const char *name, const QByteArray &text, const char *path, const char *value,
         const QByteArray &from, const QByteArray &to)
{
    QTest::newRow(name) << text << QString::fromUtf8(path) << QString::fromUtf8(value)
                        << QByteArray(text).replace(text.indexOf(from), from.size(), to);
}

void addFieldRows()
{
    const QByteArray withExtras =
        job() + "parameters:\n  rate: 0.1\n  tag: 'v1'\ndefaults:\n  virtualCluster: vc\n";
    row("name that looks like a number", job(), "name", "010", "sample", "'010'");
    row("resource in flow", job(), "roles.main.gpu", "4", "gpu: 0", "gpu: 4");
    row("same number, other spelling", job().replace("512", "0x200"), "roles.main.memoryMB", "512",
        "", "");
    row("new queue", job(), "queue", "vc", "hi\n", "hi\ndefaults:\n  virtualCluster: vc\n");
    row("cleared queue", withExtras, "queue", "", "defaults:\n  virtualCluster: vc\n", "");
    row("cleared queue under a comment", job() + "defaults:\n  # why\n  virtualCluster: vc\n",
        "queue", "", ":\n  # why\n  virtualCluster: vc", ": {}\n  # why");
    row("index in brackets", job() + "parameters: {a: [1, 2]}\n", "parameters.a[1]", "5", "2]",
        "5]");
    row("numeric parameter", withExtras, "parameters.rate", "0.5", "0.1", "0.5");
    row("parameter that would lose a zero", withExtras, "parameters.rate", "1.10", "0.1", "'1.10'");
    row("quoted parameter", withExtras, "parameters.tag", "2", "v1", "2");
    row("nested parameter", job() + "parameters: {a: {b: [1, 2]}}\n", "parameters.a.b.1", "5", "2]",
        "5]");
    row("image of one role", job(), "roles.main.image", "debian", "ubuntu", "debian");
}

void addCommandRows()
{
    const QByteArray three = job(role("main", {"cd x # go", "'make'", ">-\nrun --a\n--b"}));
    const char *path = "roles.main.commands";
    row("one command", three, path, "cd x\nmake all\nrun --a --b", "'make'", "'make all'");
    row("wrapped command", three, path, "cd x\nmake\nrun --a --c", "--b", "--c");
    row("new command", three, path, "cd x\necho a: b\nmake\nrun --a --b", "go\n",
        "go\n      - 'echo a: b'\n");
    row("removed command", three, path, "cd x\nrun --a --b", "      - 'make'\n", "");
    row("caret on a new line", job(), path, "echo hi\n", "", "");
    row("heredoc", job(), path, "echo hi\npython <<EOF\nif 1:\n    pass\n\nEOF\nls", "hi\n",
        "hi\n      - |-\n        python <<EOF\n        if 1:\n            pass\n\n        EOF\n    "
        "  - ls\n");
    row("inside a block", job(role("main", {"|\ncat <<E\n  a\nE"})), path, "cat <<E\n  b\nE",
        "  a\n", "  b\n");
}

} // namespace

class TestEditing : public QObject
{
    Q_OBJECT

private slots:
    void changesOneValue_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QByteArray>("after");
        addFieldRows();
        addCommandRows();
    }

    void changesOneValue()
    {
        QFETCH(QByteArray, before);
        QFETCH(QString, path);
        QFETCH(QString, value);
        const Result<JobFile> file = set(before, path, value);
        VERIFY_OK(file);
        QTEST(file->text(), "after");
    }

    void theShellGetsTheCommandsAsTyped()
    {
        const QStringList lines{u"ls"_s,       u"cat <<E"_s, u"E"_s,    u"  indented"_s, u""_s,
                                u"a: b # c"_s, u"go \\"_s,   u"done"_s, u"\ttab"_s};
        const FieldRef commands{Field::Commands};
        QRandomGenerator random(3);
        JobFile file = JobFile::read(job());
        QStringList typed;
        for (int round = 0; round < 1500; ++round) {
            for (int changes = 1 + random.bounded(3); changes > 0; --changes) {
                if (random.bounded(12) < typed.size())
                    typed.removeAt(random.bounded(typed.size()));
                else
                    typed.insert(random.bounded(typed.size() + 1),
                                 lines[random.bounded(lines.size())]);
            }
            const QString text = "first\n"_L1 + typed.join(u'\n') + "\nlast"_L1;
            const Result<JobFile> edited = file.edited(SetField{commands, text});
            VERIFY_OK(edited);
            QCOMPARE(edited->fieldText(commands), text);
            QVERIFY2(edited->jobs().first().roles.first().script == text,
                     QByteArray(file.text() + edited->text()).constData());
            file = *edited;
        }
    }

    void aSharedImageChangesForOneRoleOnly()
    {
        const auto file =
            set(job(role("a", {"ls"}) + role("b", {"ls"})), u"roles.b.image"_s, u"debian"_s);
        VERIFY_OK(file);
        QVERIFY(file->diagnostics().isEmpty());
        QCOMPARE(file->jobs().first().roles[0].image, u"ubuntu"_s);
        QCOMPARE(file->jobs().first().roles[1].image, u"debian"_s);
    }

    void anAliasedRoleChangesAlone()
    {
        const QByteArray text = job(role("a", {"ls"}).replace("a:", "a: &base") + "  b: *base\n");
        const auto file = set(text, u"roles.b.cpu"_s, u"8"_s);
        VERIFY_OK(file);
        QCOMPARE(file->jobs().first().roles[0].cpu, 1);
        QCOMPARE(file->jobs().first().roles[1].cpu, 8);
        QCOMPARE(test::errorCode(set(text, u"roles.a.cpu"_s, u"8"_s)), u"edit-shared"_s);
    }

    void whatNamesARoleFollowsIt()
    {
        const QByteArray pattern = job(
            role("@",
                 {"echo $PAI_HOST_IP_@_0 $PAI_@_0_http_PORT $PAI_RESOURCE_@ ps # PAI_RESOURCE_ps"})
                + role("ps2", {"echo $PAI_TASK_ROLE_@_HOST_LIST $PAI_RESOURCE_ps2"}),
            "deployments:\n  - {name: d, taskRoles: {@: {preCommands: [ls]}}}\n"
            "defaults: {deployment: d}\n"
            "extras:\n  hivedScheduler: {taskRoles: {@: {skuNum: 1}}}\n"
            "  com.microsoft.pai.runtimeplugin: [{plugin: ssh, taskroles: [@]}]\n");
        const QByteArray before = QByteArray(pattern).replace('@', "ps");
        const auto renamed = set(before, u"roles.ps.name"_s, u"server"_s);
        VERIFY_OK(renamed);
        QCOMPARE(renamed->text(), QByteArray(pattern).replace('@', "server"));

        const auto removed = renamed->edited(RemoveRole{0});
        VERIFY_OK(removed);
        QCOMPARE(removed->text().count("server"), 1); // The other role's command.
        QCOMPARE(removed->diagnostics().size(), 1);
        QCOMPARE(removed->diagnostics().first().code, "variable-unset"_L1);
    }

    void aRenameLeavesALongerNameAlone()
    {
        const auto file = set(
            job(role("ps", {"echo $PAI_HOST_IP_ps_1 $PAI_HOST_IP_ps_1_0"}) + role("ps_1", {"ls"})),
            u"roles.ps.name"_s, u"srv"_s);
        VERIFY_CONTAINS(file->text(), "$PAI_HOST_IP_srv_1 $PAI_HOST_IP_ps_1_0");
    }

    void anAddedRoleCanStart()
    {
        const auto file = JobFile::read(job(role("worker", {"ls"}))).edited(AddRole());
        VERIFY_OK(file);
        QVERIFY(file->diagnostics().isEmpty());
        QCOMPARE(file->jobs().first().roles[1].name, u"worker2"_s);
    }

    void refusesWhatMakesNoSense()
    {
        const QByteArray text = job(role("a", {"ls"}) + role("b", {"ls"}));
        QCOMPARE(test::errorCode(set(text, u"roles.a.cpu"_s, u"two"_s)), u"not-a-number"_s);
        QCOMPARE(test::errorCode(set(text, u"roles.a.name"_s, u"a b"_s)), u"bad-name"_s);
        QCOMPARE(test::errorCode(set(text, u"roles.c.cpu"_s, u"1"_s)), u"unknown-role"_s);
        VERIFY_CONTAINS(set(text, u"roles.a.name"_s, u"b"_s).error().message, u"taken"_s);
        VERIFY_CONTAINS(set(text, u"roles.a.instance"_s, u"1"_s).error().message,
                        u"roles.a.instances"_s);
    }
};

JOBSMITH_TEST(TestEditing)
#include "tst_Editing.moc"
