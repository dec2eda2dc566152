#include "formats/Assistant.h"
#include "formats/Runtime.h"
#include "support/Checks.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"

#include <QRandomGenerator>

using namespace jobsmith;
using test::job;
using test::role;

namespace {

QByteArray twoRoles()
{
    return job(role("ps", {"ls"})
                   + role("worker", {"echo <% $parameters.rate %> $PAI_TASK_INDEX"}, {}, 2),
               "parameters: {rate: 0.5}\nsecrets: {token: CANARY}\n");
}

} // namespace

class TestAssistant : public QObject
{
    Q_OBJECT

private slots:
    void completion_data()
    {
        QTest::addColumn<QByteArray>("text"); // ^ is the caret.
        QTest::addColumn<QByteArray>("replaced");
        QTest::addColumn<QString>("proposed");
        const auto row = [](const char *name, const char *text, const char *replaced,
                            const char *proposed) {
            QTest::newRow(name) << QByteArray(text) << QByteArray(replaced)
                                << QString::fromUtf8(proposed);
        };
        row("top key", "name: a\njobR^", "jobR", "jobRetryCount: ");
        row("a key that is there below", "nam^\nname: a", "nam", "");
        row("role key", "taskRoles:\r\n  ps:\r\n    comp^\r\n", "comp", "completion:");
        row("key in braces", "taskRoles:\n  ps:\n    resourcePerInstance: {cpu: 1, mem^}", "mem",
            "memoryMB: ");
        row("key by the type below", "prerequisites:\n- au^\n  type: dockerimage", "au", "auth:");
        row("key by the plugin",
            "extras:\n  com.microsoft.pai.runtimeplugin:\n  - plugin: ssh\n    parameters:\n      "
            "jo^",
            "jo", "jobssh: ");
        row("role as key", "extras:\n  hivedScheduler:\n    taskRoles:\n      w^", "w", "worker");
        row("fixed value", "prerequisites:\n  - type: ^", "", "dockerimage|data|script|output");
        row("name of the file's", "taskRoles:\n  ps:\n    dockerImage: 'im^'", "im", "image");
        row("item", "taskRoles:\n  ps:\n    prerequisites:\n      - i^", "i", "image");
        row("image", "prerequisites:\n  - type: dockerimage\n    uri: torch^", "torch",
            "pytorch/pytorch:2");
        row("open tag", "x: a <% $par^ b", "<% $par", "<% $parameters.rate %>");
        row("closed tag", "x: <% $se^ %> b", "<% $se %>", "<% $secrets.token %>");
        row("variable in a block",
            "taskRoles:\n  ps:\n    commands:\n      - |\n        a: $PAI_HOST_IP_w^",
            "PAI_HOST_IP_w", "PAI_HOST_IP_worker_0|PAI_HOST_IP_worker_1");
        row("no key in a block", "description: |\n  jobR^", "", "");
        row("no key in a comment", "# jobR^", "", "");
        row("typed in full", "type: job^", "job", "");
    }

    void completion()
    {
        QFETCH(QByteArray, text);
        QFETCH(QByteArray, replaced);
        QFETCH(QString, proposed);
        const qsizetype caret = text.indexOf('^');
        text.remove(caret, 1);
        const Assistant assistant{JobFile::read(twoRoles()),
                                  {{u"pytorch/pytorch:2"_s}, {u"python"_s}}};
        const Proposals proposals =
            assistant.proposeInFile(viewOf(text), caret, Assistant::Initiative::Typing);
        QStringList values;
        for (const Choice &choice : proposals.choices)
            values.append(choice.value);
        QCOMPARE(values.join(u'|'), proposed);
        QCOMPARE(toBytes(slice(viewOf(text), proposals.range)), replaced);
    }

    void hoverExplainsKeysTagsAndVariables()
    {
        const QByteArray text = twoRoles();
        const Assistant assistant{JobFile::read(text)};
        const QList<FieldSpec> &specs = assistant.known.format().fields();
        QCOMPARE(assistant.helpInFile(text.indexOf("memoryMB")),
                 std::ranges::find(specs, Field::MemoryMB, &FieldSpec::field)->help);
        QCOMPARE(assistant.helpInFile(text.indexOf("rate %>")), u"0.5"_s);
        VERIFY_CONTAINS(assistant.helpInFile(text.indexOf("TASK_INDEX")), u"PAI_TASK_INDEX=0…1"_s);
        QCOMPARE(assistant.helpInScript("<% $secrets.token %>", 5, 0), u"a secret"_s);
    }

    void theVariablesAreThoseThatATaskGets()
    {
        const JobFile file = JobFile::read(twoRoles());
        const Runtime &runtime = file.runtime();
        const QList<PortNumbers> ports{{u"ssh"_s, {u"1"_s}}, {u"http"_s, {u"2"_s}}};
        const QList<TaskAddress> tasks{
            {0, 0, u"h"_s, ports}, {1, 0, u"h"_s, ports}, {1, 1, u"h"_s, ports}};
        Environment real = runtime.launch(file.jobs()[0], {u"me"_s, tasks, tasks[0]})->environment;
        real.insert(runtime.workFolderVariable(), {});
        for (const Variable &variable : runtime.variables(file.jobs()[0], 0, u"me"_s)) {
            QVERIFY2(real.contains(variable.name), qPrintable(variable.name));
            const QString value = real.take(variable.name);
            QCOMPARE(variable.value.value_or(value), value);
        }
        QCOMPARE(real.keys().filter(u"PAI_"_s), QStringList());
    }

    void anyCaretInAnyTextGivesARangeWithinIt()
    {
        const Assistant assistant{JobFile::read(twoRoles())};
        const QByteArrayList pieces{"- ", ": ", "{",  ", ", "'",    "\"",   "\n", "\r\n", "  ",
                                    "|",  "#",  "<%", "%>", "PAI_", "type", "é",  "\\"};
        QRandomGenerator random(4);
        for (int round = 0; round < 2000; ++round) {
            QByteArray text;
            for (int count = random.bounded(12); count > 0; --count)
                text += pieces[random.bounded(pieces.size())];
            const qsizetype caret = random.bounded(text.size() + 1);
            const TextRange range =
                assistant.proposeInFile(viewOf(text), caret, Assistant::Initiative::Asked).range;
            QVERIFY2(0 <= range.begin && range.begin <= range.end && range.end <= text.size(),
                     text.constData());
        }
    }
};

JOBSMITH_TEST(TestAssistant)
#include "tst_Assistant.moc"
