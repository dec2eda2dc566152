#include "document/DraftKeeper.h"
#include "support/Checks.h"
#include "support/Files.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"

#include <QDir>
#include <QTemporaryDir>

#include <csignal>
#include <sys/wait.h>
#include <unistd.h>

using namespace jobsmith;
using test::job;

class TestDrafts : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    QString m_drafts;
    QString m_path;

    static QByteArray text() { return job() + "secrets:\n  key: CANARY\n"; }

    /// Makes a draft in another process, which is then killed.
    void typeAndDie(const QString &path, const QByteArray &typed) const
    {
        const pid_t child = ::fork();
        if (child == 0) {
            JobDocument document({test::contentOf(path)}, path);
            document.replaceText(typed);
            (new DraftKeeper(document, m_drafts))->write();
            ::raise(SIGKILL);
        }
        ::waitpid(child, nullptr, 0);
    }

private slots:
    void init()
    {
        m_drafts = m_folder.emplace().filePath(u"drafts"_s);
        m_path = test::writeFile(m_folder->filePath(u"job.yaml"_s), text());
    }

    void workSurvivesAKillWithoutItsSecrets_data()
    {
        QTest::addColumn<QByteArray>("typed");
        QTest::newRow("valid") << text().replace("sample", "édited");
        QTest::newRow("broken") << text().replace("sample", "[half");
    }

    void workSurvivesAKillWithoutItsSecrets()
    {
        QFETCH(QByteArray, typed);
        typeAndDie(m_path, typed);
        QCOMPARE(test::filesHolding(m_drafts, "CANARY"), QStringList());

        const auto recovered = DraftKeeper::recover(m_drafts);
        QCOMPARE(recovered.size(), 1U);
        QCOMPARE(recovered.front()->file().text(), typed);
        VERIFY_OK(recovered.front()->save());
        QCOMPARE(test::filesUnder(m_drafts), QStringList());
    }

    void aSecretThatWasNeverSavedIsAskedForAgain()
    {
        typeAndDie({}, text());
        const auto recovered = DraftKeeper::recover(m_drafts);
        QCOMPARE(recovered.size(), 1U);
        QVERIFY(recovered.front()->isModified());
        QCOMPARE(recovered.front()->file().diagnostics().first().code, "secret-masked"_L1);
    }

    void aFileThatChangedMeanwhileIsNotOverwritten()
    {
        typeAndDie(m_path, text() + "# mine\n");
        test::writeFile(m_path, text() + "# theirs\n");
        QCOMPARE(test::errorCode(DraftKeeper::recover(m_drafts).at(0)->save()),
                 u"changed-on-disk"_s);
    }

    void typingMakesADraftThatNoOtherWindowTakes()
    {
        JobDocument document({text()});
        new DraftKeeper(document, m_drafts);
        document.typeText("typed");
        QTRY_COMPARE(test::filesHolding(m_drafts, "typed").size(), 1);
        QVERIFY(DraftKeeper::recover(m_drafts).empty());
        document.undo();
        QTRY_COMPARE(test::filesUnder(m_drafts), QStringList());
    }

    void version1StaysReadableAndOtherDraftsStayPut()
    {
        QVERIFY(QDir().mkpath(m_drafts));
        test::writeFile(m_drafts + "/a.json"_L1, R"({"version": 1, "text": "name: x", "blanks": [],
            "encoding": "UTF-16LE", "byteOrderMark": true, "path": "", "savedHash": ""})");
        const QString later = test::writeFile(m_drafts + "/b.json"_L1, R"({"version": 999})");

        const auto recovered = DraftKeeper::recover(m_drafts);
        QCOMPARE(recovered.size(), 1U);
        QCOMPARE(recovered.front()->file().text(), "name: x");
        QCOMPARE(recovered.front()->encoding(),
                 (Encoding{Encoding::Scheme::Utf16LittleEndian, true}));
        QVERIFY(QFile::exists(later));
    }
};

JOBSMITH_TEST(TestDrafts)
#include "tst_Drafts.moc"
