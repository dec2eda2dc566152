#include "code/Diff.h"
#include "core/Lines.h"
#include "core/Spelling.h"
#include "core/Splice.h"
#include "support/Suite.h"

#include <QRandomGenerator>
#include <QTest>

using namespace jobsmith;

class TestText : public QObject
{
    Q_OBJECT

private slots:
    void aDiffHasWholeLines()
    {
        QCOMPARE(lineDiff("a\nb\nc\nd\n", "a\nB\nc\nd\ne"), "@@ 2\n-b\n+B\n@@ 5\n+e\n");
        QCOMPARE(lineDiff("a\r\nb\r\n", "b\r\n"), "@@ 1\n-a\n");
        QCOMPARE(lineDiff("a", "a"), "");
    }

    void countsColumnsInCharacters()
    {
        LineCounter counter("a\r\n\xc3\xa9\xc3\xa9x\rz");
        QCOMPARE(counter.at(7), (LineColumn{2, 3}));
        QCOMPARE(counter.at(9), (LineColumn{3, 1}));
        QCOMPARE(counter.at(1), (LineColumn{1, 2}));
    }

    void suggestsOnlyCloseWords()
    {
        const QStringList keys{u"instances"_s, u"commands"_s, u"cpu"_s, u"memoryMB"_s};
        QCOMPARE(closestWord(u"instnaces"_s, keys), u"instances"_s);
        QCOMPARE(closestWord(u"command"_s, keys), u"commands"_s);
        QCOMPARE(closestWord(u"memorymb"_s, keys), u"memoryMB"_s);
        QCOMPARE(closestWord(u"volumes"_s, keys), QString());
    }

    void differenceLeavesTheLinesBetweenChangesAlone()
    {
        const Splices splices = difference("a: 1\nb: 2\nc: 3\n", "a: 7\nb: 2\nc: 9\n");
        QCOMPARE(splices.size(), 2);
        QCOMPARE(splices[0].range, (TextRange{3, 4}));
        QCOMPARE(splices[1].range, (TextRange{13, 14}));
    }

    void differenceAndItsInverseHoldForRandomTexts()
    {
        QRandomGenerator random(7);
        const auto randomText = [&] {
            static const char *const pieces[] = {"a\n", "b\n", "\xc3\xa9", "\xc3\xa8", "\r\n", "c"};
            QByteArray text;
            for (int left = random.bounded(14); left > 0; --left)
                text += pieces[random.bounded(6)];
            return text;
        };
        for (int round = 0; round < 3000; ++round) {
            const QByteArray before = randomText();
            const QByteArray after = randomText();
            const Splices splices = difference(before, after);
            QCOMPARE(spliced(before, splices), after);
            QCOMPARE(spliced(after, inverted(before, splices)), before);
            for (const Splice &splice : splices)
                QVERIFY(splice.text.isValidUtf8());
        }
    }
};

JOBSMITH_TEST(TestText)
#include "tst_Text.moc"
