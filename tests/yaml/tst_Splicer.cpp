#include "support/Checks.h"
#include "support/Suite.h"
#include "yaml/Splicer.h"

using namespace jobsmith;
using namespace jobsmith::yaml;

namespace {

void row(const char *name, const char *before, const Edit &edit, const char *after)
{
    QTest::newRow(name) << QByteArray(before) << edit << QByteArray(after);
}

Edit setText(Path path, std::string_view text)
{
    return Edit::set(std::move(path), Value::string(text));
}

Edit setNumber(Path path, qint64 number)
{
    return Edit::set(std::move(path), Value::integer(number));
}

Edit insertText(Path list, qsizetype index, std::string_view text)
{
    return Edit::insert(std::move(list), index, {Value::string(text)});
}

void addValueRows()
{
    row("comment stays", "a: 1   # one\nb: 2\n", setNumber({"a"}, 10), "a: 10   # one\nb: 2\n");
    row("single quotes stay", "a: 'x'\n", setText({"a"}, "it's"), "a: 'it''s'\n");
    row("double quotes stay", "a: \"x\"\n", setText({"a"}, "y"), "a: \"y\"\n");
    row("same value, same spelling", "a: \"\\x41\"\n", setText({"a"}, "A"), "a: \"\\x41\"\n");
    row("empty value", "a:  # later\n", setNumber({"a"}, 1), "a: 1  # later\n");
    row("comma in flow", "a: {b: x, c: y}\n", setText({"a", "b"}, "p,q"), "a: {b: 'p,q', c: y}\n");
    row("after non-ASCII", "é: ü\nb: 1\n", setNumber({"b"}, 2), "é: ü\nb: 2\n");
    row("literal block", "a: |  # why\n    x\n\nb: 1\n", setText({"a"}, "x\n  y\n"),
        "a: |  # why\n    x\n      y\n\nb: 1\n");
    row("lines become a block", "a: x\r\n", setText({"a"}, "x\ny"), "a: |-\r\n  x\r\n  y\r\n");
    row("folded stays wrapped", "a: >-\n  run --x=1\n  --y=2\n", setText({"a"}, "run --x=1 --y=3"),
        "a: >-\n  run --x=1\n  --y=3\n");
}

void addCollectionRows()
{
    row("key follows indentation", "a:\n    b: 1\n", setNumber({"c", "d"}, 2),
        "a:\n    b: 1\nc:\n    d: 2\n");
    row("key with CRLF", "a: 1\r\n", setNumber({"b"}, 2), "a: 1\r\nb: 2\r\n");
    row("no last newline", "a: 1", setNumber({"b"}, 2), "a: 1\nb: 2");
    row("key in flow", "a: {b: 1}\n", setNumber({"a", "c"}, 2), "a: {b: 1, c: 2}\n");
    row("key in an empty file", "# note", setNumber({"a"}, 1), "# note\na: 1\n");
    row("item in an indentless list", "a:\n- x # one\nb: 1\n", insertText({"a"}, 1, "z"),
        "a:\n- x # one\n- z\nb: 1\n");
    row("first item in flow", "a: [x, w]\n", insertText({"a"}, 0, "z"), "a: [z, x, w]\n");
    row("remove keeps comments", "a: 1\n# about c\nb: 2\nc: 3\n", Edit::remove({"b"}),
        "a: 1\n# about c\nc: 3\n");
    row("remove the last line", "a: 1\nb: 2", Edit::remove({"b"}), "a: 1");
    row("remove after a dash", "- a: 1\n  b: 2\n", Edit::remove({0, "a"}), "- b: 2\n");
    row("remove in flow", "a: [x, y, z]\n", Edit::remove({"a", 1}), "a: [x, z]\n");
    row("rename", "\"a\":   1 # c\n", Edit::rename({"a"}, "b"), "\"b\":   1 # c\n");
}

void addAliasRows()
{
    row("alias of a scalar", "a: &n 1\nb: *n\n", setNumber({"b"}, 2), "a: &n 1\nb: 2\n");
    row("alias of a map", "a: &m\n  x: 1\n  z: 2\nb: *m\n", setNumber({"b", "x"}, 5),
        "a: &m\n  x: 1\n  z: 2\nb:\n  <<: *m\n  x: 5\n");
    row("merge key", "a: &m {x: 1}\nb:\n  <<: *m\n", setNumber({"b", "x"}, 5),
        "a: &m {x: 1}\nb:\n  <<: *m\n  x: 5\n");
    row("unused anchor", "a: &n 1\n", setNumber({"a"}, 2), "a: &n 2\n");
}

} // namespace

class TestSplicer : public QObject
{
    Q_OBJECT

private slots:
    void changesOnlyWhatItMust_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<Edit>("edit");
        QTest::addColumn<QByteArray>("after");
        addValueRows();
        addCollectionRows();
        addAliasRows();
    }

    void changesOnlyWhatItMust()
    {
        QFETCH(QByteArray, before);
        QFETCH(Edit, edit);
        const auto result = yaml::apply(*Tree::parse(before, jsYaml3), edit);
        VERIFY_OK(result);
        QTEST(result->text(), "after");
    }

    void quotesWhatAnyDialectWouldRetype()
    {
        const Tree tree = *Tree::parse("a: x\n", jsYaml3);
        for (const char *text :
             {"yes", "No", "on", "y", "~", "null", "1.10", "010", "08", "0o10", "1e3", "1:30",
              "2020-01-02", "a: b", "x #y", "*x", "", " x", "<<"}) {
            QCOMPARE(yaml::apply(tree, setText({"a"}, text))->text(), "a: '"_ba + text + "'\n");
        }
    }

    void refusesToChangeWhatAliasesDependOn()
    {
        const Tree tree = *Tree::parse("a: &m {x: 1}\nb: *m\n", jsYaml3);
        const auto result = yaml::apply(tree, setNumber({"a", "x"}, 2));
        QCOMPARE(test::errorCode(result), u"edit-shared"_s);
        VERIFY_CONTAINS(result.error().message, u"line 2"_s);
        QCOMPARE(result.error().range, tree.root()["a"]["x"].range);
    }
};

JOBSMITH_TEST(TestSplicer)
#include "tst_Splicer.moc"
