#include "core/Operation.h"
#include "support/Checks.h"
#include "support/Suite.h"

using namespace jobsmith;

class TestOperation : public QObject
{
    Q_OBJECT

private slots:
    void itEndsOnceAndNotBeforeItsStartReturns()
    {
        QList<int> ends;
        const QPointer operation = Operation::start<int>(
            this,
            [](Operation &, const Callback<int> &done) {
                done(1);
                done(2);
            },
            [&](const Result<int> &outcome) { ends << outcome.value(); });
        QVERIFY(ends.isEmpty());
        QTRY_VERIFY(!operation);
        QCOMPARE(ends, QList{1});
    }

    void cancellingDropsTheWorkAndThenCleansUp()
    {
        QStringList events;
        Callback<> finish;
        const auto work = [&](Operation &own, const Callback<> &done) {
            finish = done;
            connect(own.context(), &QObject::destroyed, this, [&] { events << u"dropped"_s; });
            for (const QString &name : {u"first"_s, u"second"_s})
                own.addCleanUp([&events, name](QObject *, const Callback<> &cleaned) {
                    events << name;
                    cleaned(fail("any"_L1, {}));
                });
        };
        const QPointer operation = Operation::start<void>(
            this, work, [&](const Result<> &outcome) { events << test::errorCode(outcome); });
        QTRY_VERIFY(finish);
        operation->cancel();
        finish({});
        QTRY_VERIFY(!operation);
        QCOMPARE(events.join(u' '), u"dropped second first cancelled"_s);
    }

    void pastItsPointOfNoReturnItGoesOn()
    {
        std::optional<Result<>> outcome;
        Operation::start<void>(
            this,
            [](Operation &own, const Callback<> &done) {
                own.passPointOfNoReturn();
                own.cancel();
                QTimer::singleShot(0, own.context(), [done] { done({}); });
            },
            [&](const Result<> &ended) { outcome = ended; });
        QTRY_VERIFY(outcome);
        VERIFY_OK(*outcome);
    }
};

JOBSMITH_TEST(TestOperation)
#include "tst_Operation.moc"
