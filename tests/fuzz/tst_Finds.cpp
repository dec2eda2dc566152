#include "fuzz/Subjects.h"
#include "support/Checks.h"
#include "support/Files.h"
#include "support/Suite.h"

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
                QDir(test::projectPath(u"tests/fuzz/inputs/"_s + QString::fromUtf8(subject)))
                    .entryInfoList(QDir::Files);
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

JOBSMITH_TEST(TestFinds)
#include "tst_Finds.moc"
