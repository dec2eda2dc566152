#include "core/Lines.h"
#include "support/Checks.h"
#include "support/Suite.h"
#include "yaml/Tree.h"

using namespace jobsmith;
using namespace jobsmith::yaml;

class TestTree : public QObject
{
    Q_OBJECT

private slots:
    void rangesCountBytes()
    {
        const auto tree = Tree::parse("é: &a 'ü' # note\nlist:\n  - 𝛼\n# end\n", jsYaml3);
        VERIFY_OK(tree);
        QCOMPARE(toBytes(tree->source(tree->root()["é"])), "'ü'");
        QCOMPARE(toBytes(tree->source(tree->root()["list"])), "- 𝛼");
    }

    void mergeKeysYieldToOwnKeysAndEarlierMerges()
    {
        const auto tree = Tree::parse("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\n"
                                      "c: {x: 3, <<: [*a, *b]}\n",
                                      jsYaml3);
        VERIFY_OK(tree);
        const Node &merged = tree->root()["c"];
        QCOMPARE(merged["x"].integer(), 3);
        QCOMPARE(merged["y"].integer(), 1);
        QCOMPARE(merged["z"].integer(), 2);
        QVERIFY(tree->flaws().isEmpty());
    }

    void readsNumbersAsJsYaml3Does()
    {
        const std::pair<const char *, double> numbers[] = {{"010", 8},      {"0x10", 16},
                                                           {"1_000", 1000}, {"1:30", 90},
                                                           {"1e-3", 0.001}, {"3.10", 3.1}};
        for (const auto &[text, number] : numbers) {
            QCOMPARE(jsYaml3(text).type, ScalarType::Number);
            QCOMPARE(jsYaml3(text).number, number);
        }
        for (const char *text : {"yes", "on", "08", "0o10", "1.2.3"})
            QCOMPARE(jsYaml3(text).type, ScalarType::String);
        QCOMPARE(jsYaml3("2020-01-02").type, ScalarType::Timestamp);
    }

    void takesWhatOnlyLibyamlRefuses()
    {
        const auto tree = Tree::parse("a: \"\\ud83d\\ude00 \\uD83D\\uDE00\"\n\t\nb: 1\n", jsYaml3);
        VERIFY_OK(tree);
        QCOMPARE(tree->root()["a"].string(), u"😀 😀"_s);
        QCOMPARE(toBytes(tree->source(tree->root()["b"])), "1");
    }

    void reportsARepeatedKeyButReadsOn()
    {
        const auto tree = Tree::parse("a: 1\na: 2\n", jsYaml3);
        VERIFY_OK(tree);
        QCOMPARE(tree->flaws().size(), 1);
        QCOMPARE(tree->flaws().first().range, (TextRange{5, 6}));
    }

    void refusesWithTheCause_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("cause");
        QTest::newRow("tab") << "a:\n\tb: 1\n"_ba << 2 << u"tab"_s;
        QTest::newRow("open quote") << "a: 1\nb: 'x\nc: 2\n"_ba << 2 << u"quote"_s;
        QTest::newRow("pasted space") << "a:\u00A01\nb: 2\n"_ba << 1 << u"non-breaking"_s;
        QTest::newRow("pasted fence") << "```yaml\na: 1\n```\n"_ba << 1 << u"Markdown"_s;
        QTest::newRow("unknown alias") << "a: *b\n"_ba << 1 << u"anchor"_s;
        QTest::newRow("alias of itself") << "a: &a [*a]\n"_ba << 1 << u"contains it"_s;
        QTest::newRow("deep") << QByteArray(1'000'000, '[') << 1 << u"100 levels"_s;

        QByteArray bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n";
        for (int i = 1; i < 9; ++i) {
            const QByteArray name = 'a' + QByteArray::number(i);
            const QByteArray alias = "*a" + QByteArray::number(i - 1) + ", ";
            bomb += name + ": &" + name + " [" + alias.repeated(10) + "]\n";
        }
        QTest::newRow("alias bomb") << bomb << 6 << u"million"_s;
    }

    void refusesWithTheCause()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, cause);
        const auto tree = Tree::parse(text, jsYaml3);
        QVERIFY(!tree);
        QVERIFY2(tree.error().message.contains(cause, Qt::CaseInsensitive),
                 qPrintable(tree.error().message));
        QTEST(LineCounter(viewOf(text)).at(tree.error().range->begin).line, "line");
    }

    void acceptsNestingAtTheLimit()
    {
        VERIFY_OK(Tree::parse(QByteArray(100, '[') + QByteArray(100, ']'), jsYaml3));
        QVERIFY(!Tree::parse(QByteArray(101, '[') + QByteArray(101, ']'), jsYaml3));
    }
};

JOBSMITH_TEST(TestTree)
#include "tst_Tree.moc"
