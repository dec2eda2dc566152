// Holds the reader to what the real server said and rendered.

#include "formats/JobFile.h"
#include "formats/Registry.h"
#include "support/Checks.h"
#include "support/Files.h"
#include "support/Suite.h"

#include <algorithm>

using namespace jobsmith;

namespace {

void compareWithServer(QByteArray text, const QJsonObject &verdict, bool scriptsMayDiffer)
{
    if (text.startsWith("\xEF\xBB\xBF"))
        text.remove(0, 3);
    const JobFile file = JobFile::read(text, findFormat(u"openpai"_s));
    const Diagnostic *error = file.firstError();
    QVERIFY2(verdict["accepted"_L1].toBool() == !error,
             error ? qPrintable(error->message) : "accepted");
    if (error)
        return;

    QJsonObject scripts;
    for (const Role &role : file.jobs().first().roles)
        scripts.insert(role.name, role.script);
    if (scriptsMayDiffer)
        QVERIFY(!file.diagnostics().isEmpty());
    else
        QCOMPARE(scripts, verdict["scripts"_L1].toObject());
}

} // namespace

class TestVerdicts : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        SKIP_WITHOUT_REFERENCE();
        QCOMPARE(test::referenceRecords(u"openpai/verdicts.jsonl"_s).size(), 210);
    }

    void smallJobs_data()
    {
        QTest::addColumn<QJsonObject>("verdict");
        for (const QJsonObject &verdict : test::referenceRecords(u"openpai/verdicts.jsonl"_s))
            QTest::newRow(qPrintable(verdict["name"_L1].toString())) << verdict;
    }

    void smallJobs()
    {
        QFETCH(QJsonObject, verdict);
        const QString name = verdict["name"_L1].toString();
        const QByteArray text = verdict["yaml"_L1].toString().toUtf8();
        compareWithServer(text, verdict,
                          name == "value-dates"_L1 || name == "anchor-role-with-deployment"_L1);
        if (name.startsWith("sigil-"_L1))
            QVERIFY(!JobFile::read(text).diagnostics().isEmpty());
    }

    void upstreamExamples_data()
    {
        QTest::addColumn<QJsonObject>("verdict");
        for (const QJsonObject &verdict :
             test::referenceRecords(u"openpai/jobs/v2-verdicts.jsonl"_s))
            QTest::newRow(qPrintable(verdict["file"_L1].toString())) << verdict;
    }

    void upstreamExamples()
    {
        QFETCH(QJsonObject, verdict);
        const QString name = verdict["file"_L1].toString().section(u'/', -1);
        compareWithServer(test::contentOf(test::referencePath("openpai/jobs/v2/"_L1 + name)),
                          verdict, false);
    }

    void realFilesTakeOneLineEdits_data()
    {
        QTest::addColumn<QString>("path");
        for (const QString &folder : {u"openpai/jobs/v2"_s, u"public-jobs/openpai-v2"_s}) {
            for (const QString &path : test::filesUnder(test::referencePath(folder)))
                QTest::newRow(qPrintable(path.section(u'/', -1))) << path;
        }
    }

    void realFilesTakeOneLineEdits()
    {
        QFETCH(QString, path);
        const JobFile file = JobFile::read(test::contentOf(path));
        QVERIFY(file.isReadable());
        const auto lines = splitLines(viewOf(file.text()));

        for (qsizetype role = 0; role < file.jobs().first().roles.size(); ++role) {
            for (const Field field : {Field::Name, Field::Cpu, Field::MemoryMB, Field::Commands}) {
                const FieldRef ref{field, belongsToRole(field) ? role : 0};
                const QString old = file.fieldText(ref);
                QCOMPARE(file.edited(SetField{ref, old})->text(), file.text());

                const QString changed = field == Field::Commands ? u'x' + old : old + u'7';
                const Result<JobFile> edited = file.edited(SetField{ref, changed});
                VERIFY_OK(edited);
                QCOMPARE(edited->fieldText(ref), changed);
                const auto newLines = splitLines(viewOf(edited->text()));
                QCOMPARE(newLines.size(), lines.size());
                const auto [before, after] = std::ranges::mismatch(lines, newLines);
                QVERIFY(before != lines.end() && std::equal(before + 1, lines.end(), after + 1));
            }
        }
    }
};

JOBSMITH_TEST(TestVerdicts)
#include "tst_Verdicts.moc"
