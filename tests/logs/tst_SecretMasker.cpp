#include "logs/SecretMasker.h"
#include "support/Suite.h"

#include <QTest>

using namespace jobsmith;

class TestSecretMasker : public QObject
{
    Q_OBJECT

private slots:
    void masksWhereverChunksAreCut_data()
    {
        QTest::addColumn<QByteArrayList>("secrets");
        QTest::addColumn<QByteArray>("stream");
        QTest::addColumn<QByteArray>("stored");
        const auto row = [](const char *name, const QByteArrayList &secrets,
                            const QByteArray &stream, const QByteArray &stored) {
            QTest::newRow(name) << secrets << stream << stored;
        };
        row("none", {""}, "as it is", "as it is");
        row("twice", {"token"}, "a token, toktoken tok", "a *, tok* tok");
        row("one inside another", {"abc", "abcdef"}, "abcdef abcde", "* *de");
        row("overlapping", {"abcd", "cdef"}, "xabcdefx", "x*x");
        row("split by a shell", {"my $Tr0ub4dor"}, "my Tr0ub4dor: unbound", "my *: unbound");
        row("lines apart", {"{\nfirst\nsecond\n}"}, "{ first second }", "{ * * }");
    }

    void masksWhereverChunksAreCut()
    {
        QFETCH(QByteArrayList, secrets);
        QFETCH(QByteArray, stream);
        for (qsizetype size = 1; size <= stream.size(); ++size) {
            SecretMasker masker(secrets, "*");
            QByteArray stored;
            for (qsizetype at = 0; at < stream.size(); at += size)
                stored += masker.feed(stream.mid(at, size));
            QTEST(QByteArray(stored + masker.finish()), "stored");
        }
    }

    void holdsBackOnlyWhatMightBeASecret()
    {
        QCOMPARE(SecretMasker({"token"}, "*").feed("50% done to"), "50% done ");
    }
};

JOBSMITH_TEST(TestSecretMasker)
#include "tst_SecretMasker.moc"
