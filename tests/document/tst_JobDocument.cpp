#include "core/AtomicFile.h"
#include "document/JobDocument.h"
#include "document/TextFile.h"
#include "support/Checks.h"
#include "support/Files.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"

#include <QRandomGenerator>
#include <QStringEncoder>
#include <QTemporaryDir>

#include <csignal>
#include <sys/resource.h>

using namespace jobsmith;
using test::contentOf;
using test::job;
using test::writeFile;

namespace {

SetField rename(const QString &name)
{
    return {{Field::Name}, name};
}

QByteArray asUtf16(const QByteArray &text, QStringConverter::Encoding encoding)
{
    return QStringEncoder(encoding)(QString::fromUtf8(text));
}

} // namespace

class TestJobDocument : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    QString m_path;

private slots:
    void init() { m_path = writeFile(m_folder.emplace().filePath(u"jöb 1.yaml"_s), job()); }

    void keepsTheFileAsPeopleSavedIt_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        const auto row = [](const char *name, const std::function<QByteArray(QByteArray)> &saved) {
            const QByteArray text = "# café 🙂\n" + job();
            QTest::newRow(name) << saved(text)
                                << saved(QByteArray(text).replace("sample", "other"));
        };
        row("BOM and CRLF", [](QByteArray text) {
            return QByteArray("\xEF\xBB\xBF" + text.replace('\n', "\r\n"));
        });
        row("lone CR", [](QByteArray text) { return text.replace('\n', '\r'); });
        row("no last newline", [](const QByteArray &text) { return text.chopped(1); });
        row("UTF-16 LE", [](const QByteArray &text) {
            return QByteArray("\xFF\xFE" + asUtf16(text, QStringConverter::Utf16LE));
        });
        row("UTF-16 BE", [](const QByteArray &text) {
            return QByteArray("\xFE\xFF" + asUtf16(text, QStringConverter::Utf16BE));
        });
    }

    void keepsTheFileAsPeopleSavedIt()
    {
        QFETCH(QByteArray, before);
        const auto opened = JobDocument::open(writeFile(m_path, before));
        VERIFY_OK(opened);
        JobDocument &document = **opened;
        QVERIFY(document.file().diagnostics().isEmpty());
        VERIFY_OK(document.saveAs(m_path));
        QCOMPARE(contentOf(m_path), before);

        VERIFY_OK(document.apply(rename(u"other"_s)));
        VERIFY_OK(document.save());
        QTEST(contentOf(m_path), "after");
    }

    void namesWhyAFileCannotBeOpened()
    {
        const auto reason = [](const QString &path) {
            return JobDocument::open(path).error().message;
        };
        VERIFY_CONTAINS(reason(writeFile(m_path, "\x89PNG\r\n\0\0"_ba)), u"binary"_s);
        VERIFY_CONTAINS(reason(writeFile(m_path, "a: 1\nb: caf\xE9\n")), u"line 2, column 7"_s);
        VERIFY_CONTAINS(reason(writeFile(m_path, "\xFF\xFE"
                                                 "a\0b"_ba)),
                        u"UTF-16"_s);
        VERIFY_CONTAINS(reason(writeFile(m_path, QByteArray(maxJobFileBytes + 1, '#'))),
                        u"8 MiB"_s);
        VERIFY_CONTAINS(reason(writeFile(m_path, asUtf16("a: 1\n", QStringConverter::Utf16BE))),
                        u"UTF-16 without a byte order mark"_s);
        VERIFY_CONTAINS(reason(m_folder->path()), u"folder"_s);
        VERIFY_CONTAINS(reason(m_path + u'x'), u"No such file"_s);
        VERIFY_CONTAINS(reason(u"/dev/zero"_s), u"device"_s);
    }

    void savesThroughALinkAndKeepsPermissions()
    {
        const QString link = m_folder->filePath(u"link.yaml"_s);
        QVERIFY(QFile::link(m_path, link));
        QVERIFY(
            QFile::setPermissions(m_path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeGroup));
        const QFile::Permissions permissions = QFile::permissions(m_path);

        const auto document = *JobDocument::open(link);
        document->replaceText("not: [valid");
        VERIFY_OK(document->save());
        QVERIFY(QFileInfo(link).isSymLink());
        QCOMPARE(contentOf(m_path), "not: [valid");
        QCOMPARE(QFile::permissions(m_path), permissions);
    }

    void aFullDiskLeavesTheFileAndTheWork()
    {
        const auto document = *JobDocument::open(m_path);
        VERIFY_OK(document->apply(rename(u"other"_s)));

        rlimit usual{};
        ::getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit tiny{20, usual.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        ::setrlimit(RLIMIT_FSIZE, &tiny);
        const Result<> saved = document->save();
        ::setrlimit(RLIMIT_FSIZE, &usual);

        QCOMPARE(test::errorCode(saved), u"unwritable"_s);
        QVERIFY(document->isModified());
        QCOMPARE(contentOf(m_path), job());
        QCOMPARE(test::filesUnder(m_folder->path()), QStringList{m_path});
    }

    void followsTheDiskUntilThereIsWorkToLose()
    {
        const auto document = *JobDocument::open(m_path);
        for (const char *name : {"first", "second"}) {
            VERIFY_OK(writeAtomically(m_path, job().replace("sample", name)));
            QTRY_COMPARE(document->file().fieldText({Field::Name}), QLatin1StringView(name));
            QVERIFY(!document->isModified());
        }

        VERIFY_OK(document->apply(rename(u"mine"_s)));
        writeFile(m_path, "theirs");
        QCOMPARE(test::errorCode(document->save()), u"changed-on-disk"_s);
        QTRY_VERIFY(document->hasDiskConflict());
        QCOMPARE(contentOf(m_path), "theirs");

        VERIFY_OK(document->reload());
        document->undo();
        VERIFY_OK(document->save());
        QCOMPARE(contentOf(m_path), job().replace("sample", "mine"));
    }

    void keystrokesAreOneStepAndLeaveNoTrace()
    {
        JobDocument document({job()});
        for (const QString &typed : {u"y"_s, u"ye"_s, u"yes"_s, u"yesterday"_s})
            VERIFY_OK(document.apply(rename(typed)));
        QCOMPARE(document.file().text(), job().replace("sample", "yesterday"));
        document.undo();
        QVERIFY(!document.isModified() && !document.canUndo());
    }

    void aRefusedKeystrokeBringsTheOldValueBack()
    {
        JobDocument document({job()});
        VERIFY_OK(document.apply(SetField{{Field::MemoryMB}, u"5"_s}));
        QVERIFY(!document.apply(SetField{{Field::MemoryMB}, {}}));
        QVERIFY(!document.isModified() && !document.canUndo());
    }

    void undoAndRedoRetraceRandomEdits()
    {
        const QStringList values{u"7"_s,      u"yes"_s, u"a: b"_s, u""_s,
                                 u"x\n  y"_s, u"é #"_s, u"w1"_s};
        QRandomGenerator random(11);
        JobDocument document({test::largeJob(3).replace('\n', "\r\n")});
        QByteArrayList versions{document.file().text()};
        for (int round = 0; round < 600; ++round) {
            const QList<FieldSpec> &specs = document.file().format().fields();
            const Field field = specs[random.bounded(specs.size())].field;
            const FieldRef ref{field, belongsToRole(field) ? random.bounded(3) : 0, u"rate"_s};
            const QString &value = values[random.bounded(values.size())];
            // These show their value in a spelling of their own.
            const bool isRespelt =
                QList{Field::Ssh, Field::TensorBoard, Field::Prerequisites}.contains(field);
            if (document.apply(SetField{ref, value}) && !isRespelt)
                QCOMPARE(document.file().fieldText(ref), value);
            document.endUndoStep();
            if (document.file().text() != versions.last())
                versions.append(document.file().text());
        }
        QVERIFY(versions.size() > 100);
        for (qsizetype i = versions.size() - 2; i >= 0; --i) {
            document.undo();
            QCOMPARE(document.file().text(), versions[i]);
        }
        while (document.canRedo())
            document.redo();
        QCOMPARE(document.file().text(), versions.last());
    }
};

JOBSMITH_TEST(TestJobDocument)
#include "tst_JobDocument.moc"
