#include "support/Checks.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"
#include "support/TestWindow.h"
#include "ui/code/CodeEditor.h"
#include "ui/code/CodeLook.h"
#include "ui/code/YamlLexer.h"
#include "ui/controls/Label.h"
#include "ui/form/FieldEditor.h"

#include <QToolTip>

using namespace jobsmith;
using test::job;
using test::role;
using test::TestWindow;

namespace {

/// The split view of one file, with its text writable.
struct Split
{
    explicit Split(const QByteArray &text)
        : ui(cli)
    {
        ui.open(text);
        ui.click("Split");
        ui.click("Edit");
    }

    CodeEditor &yaml() { return ui.get<CodeEditor>("YAML text"); }
    qsizetype offsetOf(const char *text) { return ui.documentText().indexOf(text); }
    int lineOf(const char *text)
    {
        return int(ui.documentText().first(offsetOf(text)).count('\n'));
    }
    void goTo(const char *text) { yaml().reveal({offsetOf(text), offsetOf(text)}); }
    long ask(unsigned message, long first, long second = 0)
    {
        return yaml().SendScintilla(message, static_cast<unsigned long>(first), second);
    }

    test::Cli cli;
    TestWindow ui;
};

} // namespace

class TestCodeEditing : public QObject
{
    Q_OBJECT

private slots:
    void completionAndIndentationWriteARole()
    {
        Split split(job().replace('\n', "\r\n") + "parameters: {rate: 1}\r\n");
        TestWindow &ui = split.ui;
        split.goTo("echo hi");
        ui.press(Qt::Key_End);
        ui.type("\n- echo <%\n $PAI_JOB_N\t\n\bextraC\n\ninf\nt\n");
        QVERIFY(!ui.find("Completions"));
        VERIFY_CONTAINS(ui.documentText(),
                        "hi\r\n      - echo <% $parameters.rate %> $PAI_JOB_NAME\r\n"
                        "    extraContainerOptions:\r\n      infiniband: true\r\npar");
    }

    void escapeClosesTheListAndControlSpaceOpensIt()
    {
        const test::Cli cli;
        TestWindow ui(cli);
        ui.open(job());
        ui.fill("Commands", "echo $PAI_USER_");
        QVERIFY(ui.find("Completions"));
        ui.press(Qt::Key_Escape);
        QVERIFY(!ui.find("Completions"));
        ui.press(Qt::CTRL | Qt::Key_Space);
        ui.clickRow("Completions", 0);
        QVERIFY(ui.get("Commands").hasFocus());
        QCOMPARE(ui.documentText(), job(role("main", {"echo $PAI_USER_NAME"})));
    }

    void aProblemHasASquiggleASignHelpAndAFix()
    {
        Split split(job().replace("instances: 1", "instances: '1'"));
        QVERIFY(split.ask(QsciScintilla::SCI_INDICATORVALUEAT,
                          codeLook::indicatorOf(Severity::Error), split.offsetOf("'1'")));
        QVERIFY(split.yaml().markersAtLine(split.lineOf("'1'")) != 0);
        split.goTo("'1'");
        split.ui.press(Qt::Key_F1);
        VERIFY_CONTAINS(QToolTip::text(), u"Remove the quotes.<br>How many tasks"_s);
        split.ui.press(Qt::CTRL | Qt::Key_Period);
        split.ui.chooseInMenu(u"Correct the quotes"_s);
        QCOMPARE(split.ui.documentText(), job());
        QCOMPARE(split.yaml().markersAtLine(split.lineOf("instances")), 0U);
    }

    void aScriptIsNotTakenForKeysAndFolds()
    {
        Split split(
            job(role("main", {"|\nif x: # y\n  z"}), "extras:\n  storages:\n  - name: a\n"));
        split.yaml().recolor();
        QCOMPARE(split.ask(QsciScintilla::SCI_GETSTYLEAT, split.offsetOf("commands")),
                 YamlLexer::Key);
        for (const char *text : {"if x", "# y"})
            QCOMPARE(split.ask(QsciScintilla::SCI_GETSTYLEAT, split.offsetOf(text)),
                     YamlLexer::Plain);

        const auto isVisible = [&](const char *text) {
            return split.ask(QsciScintilla::SCI_GETLINEVISIBLE, split.lineOf(text)) != 0;
        };
        split.yaml().foldLine(split.lineOf("main:"));
        split.yaml().foldLine(split.lineOf("storages"));
        QVERIFY(!isVisible("if x") && isVisible("extras") && !isVisible("- name: a"));
        split.goTo("if x");
        QVERIFY(isVisible("if x"));
    }

    void findAndReplace()
    {
        const test::Cli cli;
        TestWindow ui(cli);
        const QByteArray text = job(role("main", {"echo é Cat cat", "echo cat"}));
        ui.open(text);
        ui.press(Qt::CTRL | Qt::Key_F);
        ui.type("cat\n");
        QCOMPARE(ui.textOf("Matches"), u"2 of 3"_s);
        QVERIFY(ui.find("Edit"));

        ui.press(Qt::CTRL | Qt::Key_H);
        ui.click("Match case");
        ui.fill("Replace with", "cat!\n");
        QCOMPARE(ui.documentText(), QByteArray(text).replace("Cat cat", "Cat cat!"));
        ui.click("Replace all");
        VERIFY_CONTAINS(ui.documentText(), "Cat cat!!\n      - echo cat!\n");
        ui.click("Cancel");
        QCOMPARE(ui.documentText(), text);
    }

    void commentsToggleAsOneStep()
    {
        const QByteArray text = job() + "parameters:\n\n  a: 1\n";
        Split split(text);
        split.yaml().reveal({split.offsetOf("meters"), text.size()});
        split.ui.press(Qt::CTRL | Qt::Key_Slash);
        QCOMPARE(split.ui.documentText(), job() + "# parameters:\n\n#   a: 1\n");
        split.ui.press(Qt::CTRL | Qt::Key_Slash);
        QCOMPARE(split.ui.documentText(), text);
        split.ui.press(Qt::CTRL | Qt::Key_Z);
        VERIFY_CONTAINS(split.ui.documentText(), "# parameters");
    }

    void aFieldAndItsTextHighlightEachOther()
    {
        Split split(job(role("a", {"ls"}) + role("b", {"ls"}, {}, 77)));
        const auto isMarked = [&](const char *text) {
            return split.ask(QsciScintilla::SCI_INDICATORVALUEAT,
                             codeLook::indicatorOf(CodeEditor::Mark::Field), split.offsetOf(text))
                   != 0;
        };
        split.ui.click("Docker image");
        QVERIFY(isMarked("ubuntu") && !isMarked("sample"));
        split.goTo("77");
        QTRY_COMPARE(split.ui.textIfShown("Instances"), u"77"_s);
        const auto *label = split.ui.get("Instances").parentWidget()->findChild<QLabel *>();
        QCOMPARE(label->palette().color(QPalette::Active, QPalette::WindowText),
                 colorOf(Tone::Accent));
        QVERIFY(split.yaml().hasFocus() && !isMarked("ubuntu"));
    }
};

JOBSMITH_TEST(TestCodeEditing)
#include "tst_CodeEditing.moc"
