#include "support/Checks.h"
#include "support/Cli.h"
#include "support/Files.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"

using namespace jobsmith;

class TestPackaging : public QObject
{
    Q_OBJECT

private slots:
    void bashCompletesCommandsFlagsAndIds()
    {
        const test::Cli cli;
        const QByteArray id = cli.submit(test::job());
        const auto complete = [&](const QString &line) {
            QProcess bash;
            bash.setEnvironment({"JOBSMITH_HOME="_L1 + cli.home()});
            bash.start(
                u"bash"_s,
                QStringList{
                    u"-c"_s,
                    uR"(. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _jobsmith_cli "$1"; echo -n "${COMPREPLY[@]}")"_s,
                    test::projectPath(u"packaging/completion.bash"_s), test::cliProgram()}
                    + line.split(u' '));
            bash.waitForFinished();
            return bash.readAllStandardOutput();
        };
        QCOMPARE(complete(u"su"_s), "submit");
        QCOMPARE(complete(u"sweep res"_s), "resume resubmit");
        QCOMPARE(complete(u"submit --iso"_s), "--isolation");
        QCOMPARE(complete(u"submit --isolation "_s), "container sandbox none");
        QCOMPARE(complete(u"submit --template dis"_s), "distributed");
        QCOMPARE(complete(u"logs "_s), id);
        QCOMPARE(complete(u"validate "_s), "");
    }

    void theManualHasWhatTheHelpHas()
    {
        const QByteArray manual = test::Cli().run({"manual"}).out;
        VERIFY_CONTAINS(manual, ".SS \"\\&sweep resume\"");
        VERIFY_CONTAINS(manual, "\\-\\-code commit|upload");
        QVERIFY(!manual.contains("supervise"));
    }
};

JOBSMITH_TEST(TestPackaging)
#include "tst_Packaging.moc"
