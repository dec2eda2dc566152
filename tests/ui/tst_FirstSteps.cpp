#include "support/Checks.h"
#include "support/Cli.h"
#include "support/FakeValohai.h"
#include "support/Files.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"
#include "support/TestWindow.h"
#include "workflows/Discovery.h"

#include <QAbstractItemView>
#include <QContextMenuEvent>
#include <QLabel>
#include <QTextBrowser>

using namespace jobsmith;

class TestFirstSteps : public QObject
{
    Q_OBJECT

private slots:
    void noTitleOnHomeIsClippedInASmallWindow()
    {
        const test::Cli cli;
        test::TestWindow ui(cli);
        QCOMPARE(ui.window().width(), 1024);
        QList<QLabel *> titles = ui.window().findChildren<QLabel *>();
        titles.removeIf(
            [](const QLabel *label) { return !label->isVisible() || label->wordWrap(); });
        QCOMPARE_GT(titles.size(), 6);
        for (const QLabel *title : std::as_const(titles))
            QVERIFY2(title->width() >= title->sizeHint().width(), qPrintable(title->text()));
    }

    void hostsAndJobFilesAreFound()
    {
        const test::Cli cli;
        const QList<TargetProfile> found = discoverClusters(test::writeFile(
            cli.path(u"config"_s),
            "Host *\r\nHost github.com\r\nhost lab lab2 # ours\r\n  HostName x\r\n"));
        QCOMPARE(found.size(), 1);
        QCOMPARE(found.first().settings[u"host"_s], u"lab"_s);
        test::writeFile(cli.path(u"config.yaml"_s), "lr: 1\n");
        QCOMPARE(discoverJobFiles(
                     QFileInfo(test::writeFile(cli.path(u"job.yaml"_s), test::job())).path()),
                 QStringList{cli.path(u"job.yaml"_s)});
    }

    void aNewJobHasTheFormatOfTheChosenTarget()
    {
        const test::Cli cli;
        test::FakeValohai server;
        server.addTo(cli);
        test::TestWindow ui(cli);
        ui.choose("Target", "vh");
        ui.click("New Single");
        QVERIFY(ui.documentText().startsWith("- step:"));
    }

    void aFolderBecomesAJobAndAnOptionAParameter()
    {
        const test::Cli cli;
        test::writeFile(cli.path(u"bin/train.py"_s), "p.add_argument('--lr', default=0.1)\n");
        test::TestWindow ui(cli);
        ui.prompts().path = cli.path(u"bin"_s);
        ui.click("New from a Folder");
        QCOMPARE(ui.textOf("Commands"), u"python3 train.py --lr <% $parameters.lr %>"_s);
        ui.fill("Commands", "train --epochs 3");
        ui.click("--epochs");
        QCOMPARE(ui.textOf("Commands"), u"train --epochs <% $parameters.epochs %>"_s);
        ui.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(!ui.documentText().contains("epochs:"));
    }

    void tabsComeBack()
    {
        const test::Cli cli;
        {
            test::TestWindow ui(cli);
            ui.open(test::job());
            QVERIFY(ui.window().close());
        }
        test::TestWindow ui(cli);
        QCOMPARE(ui.textOf("Job name"), u"sample"_s);
    }

    void thePaletteOpensTheManual()
    {
        const test::Cli cli;
        test::TestWindow ui(cli);
        ui.press(Qt::CTRL | Qt::Key_K);
        QTRY_VERIFY(ui.find("Command"));
        ui.fill("Command", "help man\n");
        QTRY_VERIFY(ui.find("Back"));
        VERIFY_CONTAINS(ui.window().findChild<QTextBrowser *>()->toPlainText(),
                        u"Your first job"_s);
    }

    void homeLeadsToARunWithAContextMenu()
    {
        const test::Cli cli;
        const QByteArray id = cli.submit(test::jobRunning("sleep 600"));
        test::TestWindow ui(cli);
        QTRY_COMPARE(ui.get<QAbstractItemView>("Latest runs").model()->rowCount(), 1);
        ui.clickRow("Latest runs", 0);
        auto &list = ui.get<QAbstractItemView>("Runs");
        QContextMenuEvent click(QContextMenuEvent::Mouse,
                                list.visualRect(list.currentIndex()).center(), {});
        QCoreApplication::sendEvent(list.viewport(), &click);
        test::TestWindow::chooseInMenu(u"Stop"_s);
        QCOMPARE(cli.wait(id)["state"_L1], u"stopped"_s);
    }
};

JOBSMITH_TEST(TestFirstSteps)
#include "tst_FirstSteps.moc"
