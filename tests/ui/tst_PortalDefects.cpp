#include "support/Checks.h"
#include "support/ClusterScene.h"
#include "support/Files.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"

#include <QCheckBox>
#include <QJsonArray>
#include <QLineEdit>
#include <QListWidget>

using namespace jobsmith;
using test::ClusterScene;
using test::job;
using test::role;
using test::TestWindow;

namespace {

/// The window with one file open.
struct Page
{
    explicit Page(const QByteArray &text)
        : ui(cli)
    {
        ui.open(text);
    }

    JobFile file() { return JobFile::read(ui.documentText()); }

    test::Cli cli;
    TestWindow ui;
};

} // namespace

// One test for each of the 13 defects of OpenPAI's own submission page, in their usual order.

class TestPortalDefects : public QObject
{
    Q_OBJECT

private slots:
    void editingARoleKeepsAllItsKeys()
    {
        QByteArray text =
            job(role("main", {"ls"},
                     "data: d\nscript: s\noutput: o\nprerequisites: [s]\nextraContainerOptions: "
                     "{shmMB: 1}"),
                "extras: {hivedScheduler: {taskRoles: {main: {pinnedCellId: c, affinityGroupName: "
                "g}}}}\n")
                .replace("taskRoles:\n", "  - {name: d, type: data}\n  - {name: s, type: script}\n "
                                         " - {name: o, type: output}\ntaskRoles:\n");
        Page page(text);
        page.ui.click("More info on the role");
        page.ui.fill("Instances", "4");
        QCOMPARE(page.ui.documentText(), text.replace("instances: 1", "instances: 4"));
    }

    void showingARoleWithoutASkuChangesNothing()
    {
        SKIP_WITHOUT_REFERENCE();
        ClusterScene scene;
        const QByteArray text = job(role("a", {"ls"}) + role("b", {"ls"}));
        scene.openOnCluster(text);
        QTRY_VERIFY(scene.ui.find("SKU type"));
        scene.ui.clickTab("Task roles", 1);
        for (const char *part : {"More info on the job", "More info on the role", "Parameters",
                                 "Secrets", "Variables", "Data", "SSH", "TensorBoard"})
            scene.ui.click(part);
        QCOMPARE(scene.ui.documentText(), text);
    }

    void allInstancesMustSucceedUnlessTheUserSaysOtherwise()
    {
        Page page(job());
        page.ui.click("More info on the role");
        page.ui.fill("Instances", "4");
        page.ui.fill("Failures that end the job", "2");
        VERIFY_CONTAINS(page.ui.textOf("When the job ends"),
                        u"all 4 tasks of this role have succeeded"_s);
        QCOMPARE(page.file().jobs()[0].roles[0].completion.successes, 4);
    }

    void commentsVersionAndSpellingsSurvive()
    {
        QByteArray text = "# mine\nversion: 1.10\n" + job() + "parameters: {v: 1.10} # kept\n";
        Page page(text);
        page.ui.click("Parameters");
        QCOMPARE(page.ui.textOf("Parameter 1"), u"1.10"_s);
        page.ui.fill("Job name", "other");
        QCOMPARE(page.ui.documentText(), text.replace("sample", "other"));
    }

    void indentationAndBlankLinesOfCommandsSurvive()
    {
        Page page(job(role("main", {"|\npython3 <<E\nif 1:\n\n    print(1)\nE"})));
        page.ui.click("Commands");
        page.ui.press(Qt::CTRL | Qt::Key_End);
        page.ui.type("\nls");
        QCOMPARE(page.file().jobs()[0].roles[0].script,
                 u"python3 <<E\nif 1:\n\n    print(1)\nE\nls"_s);
    }

    void submitFollowsTheServersVerdict()
    {
        const QByteArray valid =
            job(role("main", {"ls"}, "prerequisites: [p]"),
                "extras: {com.microsoft.pai.runtimeplugin: [{plugin: ssh, taskroles: [main]}]}\n")
                .replace("taskRoles:", "  - {name: p, type: script, plugin: "
                                       "com.microsoft.pai.runtimeplugin.cmd}\ntaskRoles:");
        Page page(valid);
        QVERIFY(page.ui.get("Submit").isEnabled() && !page.ui.find("Problems"));
        int count = 0;
        for (const QByteArray &invalid :
             {job().replace("sample", "a b"), job().replace("cpu: 1", "cpu: \"2\""),
              job().replace("cpu: 1", "cpu: 0.5"), job().replace("Image: image", "Image: gone"),
              job("  {}\n")}) {
            page.ui.open(invalid, u"%1.yaml"_s.arg(++count));
            QVERIFY2(!page.ui.get("Submit").isEnabled(), invalid.constData());
        }
    }

    void sshShowsAndKeepsTheJobsSettings()
    {
        if (test::lacksProgram("ssh-keygen"))
            QSKIP("ssh-keygen is not installed.");
        Page page(job()
                  + "extras:\n  com.microsoft.pai.runtimeplugin:\n    - plugin: ssh\n      "
                    "parameters:\n        jobssh: true\n        sshbarrier: true\n");
        const QByteArray before = page.ui.documentText();
        qputenv("HOME", page.cli.path({}).toUtf8());
        page.ui.click("SSH");
        QVERIFY(page.ui.get<QCheckBox>("Enable SSH").isChecked());
        page.ui.click("Generate an Ed25519 pair");
        TRY_CONTAINS(page.ui.textIfShown("Public key"), "ssh-ed25519 AAAA"_L1);
        QCOMPARE(page.ui.documentText(),
                 before + "        userssh:\n          type: custom\n          value: "
                     + test::contentOf(page.cli.path(u".ssh/id_jobsmith.pub"_s)));
        QVERIFY(page.file().diagnostics().isEmpty());

        const QByteArray first = test::contentOf(page.cli.path(u".ssh/id_jobsmith"_s));
        page.ui.click("Generate an Ed25519 pair");
        TRY_CONTAINS(page.ui.textIfShown("New key"), "id_jobsmith2"_L1);
        QCOMPARE(test::contentOf(page.cli.path(u".ssh/id_jobsmith"_s)), first);
    }

    void aLoginOnASharedImageIsValid()
    {
        Page page(job(role("a", {"ls"}) + role("b", {"ls"})));
        page.ui.click("Find an image");
        page.ui.click("Pull it with a login");
        page.ui.fill("Registry user", "me");
        page.ui.click("Use image");
        VERIFY_CONTAINS(page.ui.textOf("Image status"), u"both a user and a password"_s);
        page.ui.fill("Registry password", "pass");
        page.ui.click("Use image");
        QCOMPARE(page.file().diagnostics().value(0).message, QString());
        QCOMPARE(page.file().fieldText({Field::RegistryUser, 0}), u"me"_s);
        QCOMPARE(page.file().fieldText({Field::RegistryUser, 1}), QString());
    }

    void renamingAndRemovingLeaveNoStrayNames()
    {
        const QByteArray pattern =
            job(role("a", {"echo $PAI_HOST_IP_@_0"}) + role("@", {"ls"}),
                "deployments: [{name: d, taskRoles: {@: {preCommands: [ls]}}}]\nextras: "
                "{hivedScheduler: {taskRoles: {@: {skuNum: 1}}}}\n");
        Page page(QByteArray(pattern).replace('@', "b"));
        page.ui.clickTab("Task roles", 1);
        page.ui.fill("Role name", "chief");
        QCOMPARE(page.ui.documentText(), QByteArray(pattern).replace('@', "chief"));
        page.ui.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(page.ui.documentText(), QByteArray(pattern).replace('@', "b"));

        page.ui.open(job(role("x", {"ls"}) + role("y", {"ls"})), u"plain.yaml"_s);
        QCOMPARE(page.ui.textOf("Role name"), u"x"_s);
        page.ui.click("Remove role");
        QCOMPARE(page.ui.documentText(), job(role("y", {"ls"})));
    }

    void newJobsAndRolesHaveNamesThatStart()
    {
        Page page(job());
        page.ui.press(Qt::CTRL | Qt::Key_N);
        for (const char *button : {"Add role", "Add role", "Duplicate role"})
            page.ui.click(button);
        QCOMPARE(page.file().jobs()[0].roles.size(), 4);
        QCOMPARE(page.file().diagnostics().value(0).message, QString());
    }

    void storagesKeepTheirPathsAndNoneIsNotTheDefaults()
    {
        QByteArray text =
            job() + "extras:\n  storages:\n    - {name: a, mountPath: /data}\n    - name: b\n";
        Page page(text);
        page.ui.click("Data");
        page.ui.click("b");
        QCOMPARE(page.ui.documentText(), text.replace("    - name: b\n", ""));
        page.ui.click("a");
        QCOMPARE(page.ui.documentText(), job());
    }

    void maskedSecretsAreOneAndValuesAreHidden()
    {
        Page page(job() + "secrets: {key: CANARY}\n");
        page.ui.click("Secrets");
        QVERIFY(!page.ui.get<QLineEdit>("Secret 1").displayText().contains("CANARY"_L1));
        page.ui.prompts().path = page.cli.path(u"copy.yaml"_s);
        page.ui.click("Export");
        QCOMPARE(test::contentOf(page.cli.path(u"copy.yaml"_s)),
                 job() + "secrets: {key: \"******\"}\n");
        page.ui.prompts().path = page.cli.path(u"job.yaml"_s);
        page.ui.click("Export");
        VERIFY_CONTAINS(test::contentOf(page.cli.path(u"job.yaml"_s)), "CANARY");

        page.ui.open(job() + "secrets: \"******\"\n", u"resubmitted.yaml"_s);
        QVERIFY(page.ui.find("Add secret") && !page.ui.find("Secret 1"));
        QVERIFY(!page.ui.get("Submit").isEnabled());
    }

    void theCommandHintIsTrueAndAllTemplatesAreOffered()
    {
        SKIP_WITHOUT_REFERENCE();
        ClusterScene scene;
        scene.ui.open(job());
        VERIFY_CONTAINS(scene.ui.remarkOf("Commands"), u"One bash script"_s);

        QJsonArray items;
        for (int i = 0; i < 14; ++i) {
            items.append(QJsonObject{{u"name"_s, u"shared%1"_s.arg(i)},
                                     {u"author"_s, i == 0 ? u"alice"_s : u"bob"_s},
                                     {u"isPrivate"_s, i < 3},
                                     {u"protocol"_s, QString::fromUtf8(job())}});
        }
        scene.pai.intercept("GET /marketplace/api/items",
                            test::Reply{200, QJsonDocument(items).toJson()});
        scene.ui.click("Templates");
        scene.ui.fill("Search templates", "pai/shared");
        QTRY_COMPARE(scene.ui.get<QListWidget>("Gallery").count(), 12);
    }
};

JOBSMITH_TEST(TestPortalDefects)
#include "tst_PortalDefects.moc"
