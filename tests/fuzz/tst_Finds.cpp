#include "fuzz/Subjects.h"
#include "support/Checks.h"
#include "support/Files.h"

#include <QDir>

using namespace jobsmith;

class TestFinds : public QObject
{
    Q_OBJECT

private slots:
    void noInputBreaksAPromise_data()
    {
        QTest::addColumn<QByteArray>("subject");
        QTest::addColumn<QString>("path");
        for (const QByteArray &subject : fuzzSubjects().keys()) {
            const QFileInfoList inputs =
                QDir(QString::fromUtf8(SOURCE_DIR "/inputs/" + subject)).entryInfoList(QDir::Files);
            QVERIFY2(!inputs.isEmpty(), subject);
            for (const QFileInfo &input : inputs)
                QTest::addRow("%s/%s", subject.constData(), qPrintable(input.fileName()))
                    << subject << input.filePath();
        }
    }

    /// A subject checks its own promises, and ends the program over a broken one.
    void noInputBreaksAPromise()
    {
        QFETCH(QByteArray, subject);
        QFETCH(QString, path);
        fuzzSubjects()[subject](test::contentOf(path));
    }
};

QTEST_GUILESS_MAIN(TestFinds)
#include "tst_Finds.moc"
