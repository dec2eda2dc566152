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

        const QByteArray odd = "a+b/é\"c d😀";
        row("in an address", {odd}, "?k=a%2Bb/%c3%A9%22c%20d%F0%9F%98%80&x", "?k=*&x");
        row("in a form", {odd}, "k=a%2Bb%2F%C3%A9%22c+d%F0%9F%98%80", "k=*");
        row("in JSON", {odd}, "[\"a+b\\/\\u00e9\\\"c d\\ud83d\\ude00\"]", "[\"*\"]");
        row("as bytes", {odd}, "b'a+b/\\xc3\\xa9\"c d\\xf0\\x9f\\x98\\x80'", "b'*'");
        row("in HTML", {odd}, "<p>a+b&#x2F;&#233;&quot;c d😀</p>", "<p>*</p>");
        row("in hex", {"secret"}, "0x736563726574.", "0x*.");
        row("in base64", {"secret12"}, "c2VjcmV0MTI= dTpzZWNyZXQxMg== eHNlY3JldDEy",
            "* dTp*g== eH*");
        row("wrapped", {"secret123"}, "c2VjcmV0\nMTIz\n", "*\n");
        row("coloured", {"secret"}, "a se\x1b[01;31m\x1b[Kcr\x1b[m\x1b[Ket b", "a * b");
        row("escapes that hide nothing", {"secret"}, "5% \\u12 & \x1b[1m%4",
            "5% \\u12 & \x1b[1m%4");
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
        QCOMPARE(SecretMasker({"token-1234"}, "*").feed("on to\n"), "on to\n");
    }
};

JOBSMITH_TEST(TestSecretMasker)
#include "tst_SecretMasker.moc"
