#include "support/Checks.h"
#include "support/FakePai.h"
#include "support/Files.h"
#include "support/Suite.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace jobsmith;
using test::FakePai;

namespace {

test::Reply replay(FakePai &pai, const char *name)
{
    pai.token = "TOKEN";
    return pai.answer(test::recordedRequest(test::exchange(name)));
}

} // namespace

/// The stand-in gets recorded requests, and must answer as the real server did.
class TestFakePai : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { SKIP_WITHOUT_REFERENCE(); }

    void answersAsRecorded_data()
    {
        QTest::addColumn<QByteArray>("name");
        for (const char *name : {"info",
                                 "login-wrong-password",
                                 "login-unknown-user",
                                 "oidc-login-on-basic-cluster",
                                 "token-check",
                                 "token-missing",
                                 "user",
                                 "sku-types-hived",
                                 "sku-types-hived-vc-mixed",
                                 "virtual-clusters-hived",

                                 "job-detail-unknown",
                                 "job-detail-running",
                                 "events",
                                 "submit-duplicate",
                                 "submit-no-instances",
                                 "submit-wrong-content-type-application-yaml",
                                 "stop-finished-job",
                                 "log-content-full",
                                 "log-content-range",
                                 "log-content-range-at-end",
                                 "log-content-range-empty-file",
                                 "log-content-rotated-missing",
                                 "list-empty",
                                 "list-empty-with-total-count"})
            QTest::newRow(name) << QByteArray(name);
    }

    void answersAsRecorded()
    {
        QFETCH(const QByteArray, name);
        FakePai pai;
        if (!name.startsWith("list-empty")) {
            pai.setJob(u"hello"_s, "job-detail-running");
            pai.setJob(u"notfound"_s, "job-detail-failed-command-not-found");
        }
        pai.logs = {{u"stdout"_s, test::recordedReply("log-content-full").body}, {u"stderr"_s, {}}};
        if (name == "log-content-range" || name == "log-content-range-at-end") {
            pai.logs[u"stdout"_s].resize(22'006 - 56);
            pai.logs[u"stdout"_s] += test::recordedReply("log-content-range").body;
        }

        const test::Reply real = test::recordedReply(name.constData());
        const test::Reply fake = replay(pai, name.constData());
        QCOMPARE(fake.status, real.status);
        QCOMPARE(fake.body, real.body);
        QCOMPARE(fake.headers["content-type"], real.headers["content-type"]);
        QCOMPARE(fake.headers["content-range"], real.headers["content-range"]);
    }

    void aSubmittedJobReadsAsRecorded()
    {
        FakePai pai;
        QCOMPARE(replay(pai, "submit-ok").status, 202);
        QCOMPARE(replay(pai, "submit-secrets").status, 202);
        for (const char *name : {"job-detail-just-submitted", "config-plain"})
            QCOMPARE(replay(pai, name).body, test::recordedReply(name).body);
        QCOMPARE(
            QJsonDocument::fromJson(replay(pai, "config-secrets").body)["secrets"_L1].toString(),
            u"******"_s);

        const auto firstRow = [](const test::Reply &page) {
            return QJsonDocument::fromJson(page.body)["data"_L1][0].toObject();
        };
        QCOMPARE(firstRow(replay(pai, "list-page-1")).keys(),
                 firstRow(test::recordedReply("list-page-1")).keys());
    }
};

JOBSMITH_TEST(TestFakePai)
#include "tst_FakePai.moc"
