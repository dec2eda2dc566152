#include "support/Checks.h"
#include "support/Files.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"
#include "support/TestWindow.h"

#include <QDropEvent>
#include <QMimeData>
#include <QTabBar>

using namespace jobsmith;
using test::job;
using test::TestWindow;

class TestFiles : public QObject
{
    Q_OBJECT

private slots:
    void aSavedJobIsAmongTheRecentFilesNextTime()
    {
        const test::Cli cli;
        {
            TestWindow ui(cli);
            ui.click("New Single");
            ui.fill("Job name", "mine");
            ui.prompts().path = cli.path(u"<b>&mine.yaml"_s);
            ui.press(Qt::CTRL | Qt::Key_S);
        }
        TestWindow ui(cli);
        ui.clickRow("Recent files", 0);
        QCOMPARE(ui.textOf("Job name"), u"mine"_s);
        QCOMPARE(ui.get<QTabBar>("Open files").tabText(0), u"<b>&&mine.yaml"_s);
    }

    void droppedFilesGetOneTabEach()
    {
        const test::Cli cli;
        TestWindow ui(cli);
        const QString first = ui.open(job());
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(first),
                      QUrl::fromLocalFile(test::writeFile(cli.path(u"b.yaml"_s),
                                                          job().replace("sample", "second")))});
        QDragEnterEvent enter({500, 400}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({500, 400}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(ui.window().windowHandle(), &enter);
        QCoreApplication::sendEvent(ui.window().windowHandle(), &drop);

        QCOMPARE(ui.get<QTabBar>("Open files").count(), 2);
        QCOMPARE(ui.textOf("Job name"), u"second"_s);
        ui.press(Qt::CTRL | Qt::Key_W);
        QCOMPARE(ui.textOf("Job name"), u"sample"_s);
    }

    void badFilesSayWhy()
    {
        const test::Cli cli;
        TestWindow ui(cli);
        ui.open("\x7F"
                "ELF\0\0"_ba);
        VERIFY_CONTAINS(ui.remarkOf("Window message"), u"binary"_s);
        ui.open("name: [open\n");
        QCOMPARE(ui.textOf("YAML text"), u"name: [open\n"_s);
        QVERIFY(ui.find("Problems") && ui.find("Cancel"));
    }

    void aChangeOnDiskIsNotOverwrittenUnasked()
    {
        const test::Cli cli;
        TestWindow ui(cli);
        const QString path = ui.open(job());
        ui.fill("Job name", "mine");
        test::writeFile(path, "theirs");
        ui.press(Qt::CTRL | Qt::Key_S);
        QCOMPARE(test::contentOf(path), "theirs");
        ui.click("Overwrite");
        QCOMPARE(test::contentOf(path), job().replace("sample", "mine"));
    }

    void theLastCopyOfADeletedFileIsNotClosedUnasked()
    {
        const test::Cli cli;
        TestWindow ui(cli);
        QVERIFY(QFile::remove(ui.open(job())));
        QTRY_VERIFY(ui.find("Changed on disk"));
        ui.press(Qt::CTRL | Qt::Key_W);
        QCOMPARE(ui.textOf("Job name"), u"sample"_s);
    }

    void closingAsksAboutUnsavedWork()
    {
        const test::Cli cli;
        TestWindow ui(cli);
        const QString path = ui.open(job());
        ui.fill("Job name", "mine");
        ui.press(Qt::CTRL | Qt::Key_Q);
        QCOMPARE(ui.textOf("Job name"), u"mine"_s);

        ui.prompts().shouldSave = true;
        ui.press(Qt::CTRL | Qt::Key_Q);
        QTRY_VERIFY(!ui.window().isVisible());
        QCOMPARE(test::contentOf(path), job().replace("sample", "mine"));
    }

    void unsavedWorkComesBackUntilItIsThrownAway()
    {
        const test::Cli cli;
        {
            TestWindow ui(cli);
            ui.click("New Distributed");
            ui.fill("Job name", "unsaved");
            QTRY_COMPARE(test::filesHolding(cli.home(), "unsaved").size(), 1);
        }
        TestWindow ui(cli);
        QCOMPARE(ui.textOf("Job name"), u"unsaved"_s);
        ui.prompts().shouldSave = false;
        ui.press(Qt::CTRL | Qt::Key_W);
        QCOMPARE(test::filesHolding(cli.home(), "unsaved"), QStringList());
    }
};

JOBSMITH_TEST(TestFiles)
#include "tst_Files.moc"
