#include "support/Checks.h"
#include "support/ClusterScene.h"
#include "support/Files.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"
#include "support/TestWorkspace.h"
#include "templates/Templates.h"

#include <QListWidget>

using namespace jobsmith;
using test::job;
using test::TestWindow;

class TestGallery : public QObject
{
    Q_OBJECT

private slots:
    void aTemplateOpensWithItsParametersFilledIn()
    {
        const test::Cli cli;
        TestWindow ui(cli);
        ui.press(Qt::CTRL | Qt::Key_4);
        ui.fill("Search templates", "no such thing");
        QVERIFY(!ui.get("Open in the editor").isEnabled());
        ui.fill("Search templates", "SWEEP");
        QCOMPARE(ui.get<QListWidget>("Gallery").count(), 1);
        VERIFY_CONTAINS(ui.textOf("Prerequisites"), u"offline"_s);
        VERIFY_CONTAINS(ui.textOf("Needs"), u"1 CPU"_s);
        ui.fill("rate", "0.7");
        ui.click("Open in the editor");
        QCOMPARE(ui.documentText(), templates::text(u"sweep"_s)->replace("rate: 0.1", "rate: 0.7"));
    }

    void aTeamsFolderIsReadAndSavedTo()
    {
        const test::Cli cli;
        TestWindow ui(cli);
        QDir().mkpath(cli.path(u"team"_s));
        test::writeFile(cli.path(u"team/theirs.yml"_s),
                        "\xEF\xBB\xBF" + job().replace('\n', "\r\n"));
        test::writeFile(cli.path(u"team/broken.yaml"_s), "a: [");
        ui.press(Qt::CTRL | Qt::Key_4);
        ui.prompts().path = cli.path(u"team"_s);
        ui.click("My folder…");
        ui.choose("Kind of template", "Mine");
        QCOMPARE(ui.get<QListWidget>("Gallery").count(), 2);

        ui.open(job());
        ui.click("Save to Templates");
        ui.fill("Template name", "theirs");
        ui.fill("Description", "Better\n");
        VERIFY_CONTAINS(ui.textOf("Outcome"), u"already"_s);
        ui.click("Replace");
        QCOMPARE(cli.run({"template", "show", "my/theirs"}).out, job() + "description: Better\n");
        QCOMPARE(ui.documentText(), job());
    }

    void aClusterWithoutAMarketplaceSaysNothing()
    {
        SKIP_WITHOUT_REFERENCE();
        test::ClusterScene scene;
        scene.pai.intercept("GET /marketplace", test::Reply{500});
        scene.ui.press(Qt::CTRL | Qt::Key_4);
        TRY_CONTAINS(scene.ui.remarkOf("Templates message"), "status 500"_L1);
        const auto found = test::await<QList<Template>>([&](QObject *context, const auto &done) {
            scene.ui.workspace().clusters().first()->fetchTemplates(context, done);
        });
        QVERIFY(found && found->isEmpty());
    }
};

JOBSMITH_TEST(TestGallery)
#include "tst_Gallery.moc"
