#include "formats/JobFile.h"
#include "job/Fit.h"
#include "support/Checks.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"

#include <QRandomGenerator>

using namespace jobsmith;
using test::sizedJob;

namespace {

const Sku dt{u"DT"_s, {1, 5, 53914}};
const Sku cpuOnly{u"CPU"_s, {0, 2, 8192}};

Capacity plain(const QList<Machine> &machines = {{4, 4}, {4, 4}})
{
    Queue queue{u"default"_s, {0, 48, 450560}, {}};
    for (const Machine &machine : machines) {
        queue.total.gpu += machine.gpus;
        queue.used.gpu += machine.gpus - machine.freeGpus;
    }
    return {QDateTime::currentDateTimeUtc(), {}, {queue}, queue.name, {}, machines};
}

Capacity hived()
{
    Capacity capacity = plain();
    capacity.skus = {cpuOnly, dt};
    capacity.queues = {{u"default"_s, dt.size * 4, dt.size, {dt}},
                       {u"mixed"_s, dt.size * 4 + cpuOnly.size * 8, {}, capacity.skus}};
    return capacity;
}

Capacity withMachines(Capacity capacity, const QList<Machine> &machines)
{
    capacity.machines = machines;
    return capacity;
}

Fit judge(const QByteArray &text, const Capacity &capacity)
{
    return Fit::of(JobFile::read(text).jobs().first(), capacity);
}

QByteArray typed(const QByteArray &type, const QByteArray &more = {})
{
    return "extras:\n  hivedScheduler:\n    taskRoles: {main: {skuType: " + type + "}}\n" + more;
}

bool packsByTrying(QList<double> tasks, QList<Machine> machines)
{
    if (tasks.isEmpty())
        return true;
    const double task = tasks.takeLast();
    for (qsizetype i = 0; i < machines.size(); ++i) {
        machines[i].gpus -= task;
        if (machines[i].gpus >= 0 && packsByTrying(tasks, machines))
            return true;
        machines[i].gpus += task;
    }
    return false;
}

} // namespace

class TestFit : public QObject
{
    Q_OBJECT

private slots:
    void verdicts_data()
    {
        QTest::addColumn<QString>("said");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *name, const QByteArray &text, const Capacity &capacity,
                            const char *expected) {
            QTest::newRow(name) << judge(text, capacity).describe() << QString::fromUtf8(expected);
        };
        const QByteArray mixed = "defaults: {virtualCluster: mixed}\n";
        row("room", sizedJob(2, 2), plain(),
            R"(Fits now: It needs 4 GPUs, and "default" has 8 of 8 free.)");
        row("busy", sizedJob(2, 2), plain({{4, 0}, {4, 3}}),
            R"(Must wait: It needs 4 GPUs, and "default" has 3 free.)");
        row("scattered", sizedJob(1, 4), plain({{4, 2}, {4, 2}}),
            "Must wait: It needs 4 GPUs, and the free ones are scattered: no node has more than "
            "2.");
        row("larger than a node", sizedJob(1, 8), plain(),
            "Never fits: Each instance of main needs 8 GPUs, and the largest node has 4.");
        row("more than all", sizedJob(9, 1), plain(),
            R"(Never fits: It needs 9 GPUs at once, and "default" has 8.)");
        row("no layout", sizedJob(3, 2), plain({{3, 3}, {3, 3}}),
            "Never fits: It needs 6 GPUs at once, and its instances cannot be laid out");
        row("in turns", sizedJob(9, 1, 1, 512, "extras: {gangAllocation: false}\n"), plain(),
            "Must wait: It needs 9 GPUs");
        row("more CPUs than the average node", sizedJob(1, 0, 30), plain(),
            R"(Unknown: "default" has room for 0 GPUs, 30 CPUs, 512 MB, but does not tell whether one of its nodes has 30 CPUs.)");
        row("a large instance of CPU SKUs", sizedJob(1, 0, 16, 512, typed("CPU", mixed)),
            withMachines(hived(), {{4, 4}, {4, 4}, {0, 0}}), "Unknown");
        row("the large node may be another queue's", sizedJob(1, 4, 1, 512, typed("DT", mixed)),
            withMachines(hived(), {{2, 2}, {2, 2}, {4, 4}}), "Unknown");
        row("a pinned cell", sizedJob(1, 1, 1, 512, typed("x").replace("skuType", "pinnedCellId")),
            hived(), "Unknown");
        row("a split that will not do", sizedJob(1, 8), hived(),
            R"(Never fits: Each instance of main needs 8 GPUs, and the largest node has 4. Even split, it needs 8 GPUs, and "default" has 4.)");
        row("one MB costs a SKU", sizedJob(1, 1, 1, 4 * 53914 + 1), hived(),
            "Never fits: Each instance of main needs 5 GPUs");
        row("SKUs in use", sizedJob(4, 0), hived(),
            R"(Must wait: It needs 4 GPUs, and "default" has 3 free.)");
        row("no type in a mixed queue", sizedJob(1, 1, 1, 512, mixed), hived(),
            "Never fits: Role main: It names no SKU type");
        row("a type of another queue", sizedJob(1, 0, 1, 512, typed("CPU")), hived(),
            R"(Never fits: Role main: "default" has no SKU CPU, only DT.)");
        row("a GPU on a SKU without", sizedJob(1, 1, 1, 512, typed("CPU", mixed)), hived(),
            "Never fits: Role main: The SKU CPU has no GPUs.");
        row("all CPU SKUs", sizedJob(8, 0, 2, 512, typed("CPU", mixed)), hived(), "Fits now");
        row("CPUs of GPU SKUs do not count", sizedJob(9, 0, 2, 512, typed("CPU", mixed)), hived(),
            R"(Never fits: It needs 18 CPUs in SKUs without GPUs at once, and "mixed" has 16.)");
        row("borrowing", sizedJob(5, 1, 1, 512, typed("DT", "    jobPriorityClass: oppo\n")),
            hived(), "Unknown: It needs 5 GPUs");
        row("not my queue", sizedJob(1, 1, 1, 512, "defaults: {virtualCluster: x}\n"), hived(),
            R"(Never fits: The virtual cluster "x" is not among yours: default, mixed.)");
        row("huge numbers", sizedJob(2'000'000'000, 4, 4), plain(),
            "Never fits: It needs 8000000000 GPUs");

        Capacity old = plain();
        old.problem = u"Offline."_s;
        row("old figures promise nothing", sizedJob(1, 1), old, "Unknown: Offline.");
        row("old figures rule out", sizedJob(1, 8), old, "Never fits");
        row("no figures", sizedJob(1, 8), {.problem = old.problem}, "Unknown: Offline.");
        Capacity silent = plain();
        silent.machines.clear();
        row("no word of nodes", sizedJob(1, 8), silent, "Unknown");
        silent.reserves = false;
        row("cores count though nothing is reserved", sizedJob(4, 0, 48), silent,
            "Short of room: It needs 192 CPUs");
        row("nothing is reserved here", sizedJob(9, 1), silent,
            "Short of room: It needs 9 GPUs at once, and default has 8. Nothing is reserved");
    }

    void verdicts()
    {
        QFETCH(const QString, said);
        QFETCH(const QString, expected);
        QCOMPARE(said.left(expected.size()), expected);
    }

    void anInstanceThatIsTooLargeIsSplit()
    {
        const JobFile file = JobFile::read(sizedJob(1, 8, 32, 65536));
        const Fix fix = Fit::of(file.jobs().first(), plain()).fix.value();
        QCOMPARE(fix.caption, u"Use 2 × 4 GPUs"_s);
        QCOMPARE(file.edited(fix.edit)->text(), sizedJob(2, 4, 16, 32768));
        QCOMPARE(judge(sizedJob(2, 4, 16, 32768), plain()).verdict, Verdict::FitsNow);
    }

    void roundingIsExplainedAndWrittenToBothPlaces()
    {
        const JobFile file = JobFile::read(sizedJob(1, 1, 4, 53915));
        const Sizing sizing = Sizing::of(file.jobs().first().roles.first(), {}, {dt});
        QCOMPARE(
            sizing.explanation,
            u"Asked: 1 GPU, 4 CPUs, 53915 MB. Granted: 2 × DT = 2 GPUs, 10 CPUs, 107828 MB. The count is forced by memory."_s);
        const JobFile fixed = file.edited(sizing.fix->edit).value();
        QCOMPARE(fixed.text(), sizedJob(1, 2, 10, 107828,
                                        "extras:\n  hivedScheduler:\n    taskRoles:\n      main:\n "
                                        "       skuNum: 2\n        skuType: DT\n"));
        QVERIFY(!Sizing::of(fixed.jobs().first().roles.first(), {}, {dt}).fix);

        const SetFields removal{{{{Field::SkuType}, {}}, {{Field::SkuCount}, {}}}};
        QCOMPARE(fixed.edited(removal)->text(), sizedJob(1, 2, 10, 107828));
    }

    void aRoleWithoutGpusIsOfferedASkuWithout()
    {
        QCOMPARE(Grant::leanest({0, 5, 1024}, {dt, cpuOnly})->label(), u"3 × CPU"_s);
    }

    void theLastHivedEntryLeavesNoEmptyMap()
    {
        const JobFile file =
            JobFile::read(test::job(test::role("main", {"a"}) + test::role("other", {"b"}),
                                    typed("DT", "    jobPriorityClass: prod\n")));
        QCOMPARE(file.edited(RemoveRole{0})->text(),
                 test::job(test::role("other", {"b"}),
                           "extras:\n  hivedScheduler:\n    jobPriorityClass: prod\n"));
    }

    void theLayoutAgreesWithTryingEveryOne()
    {
        QRandomGenerator random(3);
        for (int round = 0; round < 500; ++round) {
            QList<Machine> machines(random.bounded(1, 4));
            for (Machine &machine : machines)
                machine.gpus = machine.freeGpus = random.bounded(1, 9);
            Job job;
            QList<double> tasks;
            for (int role = random.bounded(1, 4); role > 0; --role) {
                job.roles.append(
                    {.instances = random.bounded(1, 3), .gpu = 1 << random.bounded(4)});
                tasks += QList<double>(*job.roles.last().instances, double(*job.roles.last().gpu));
            }
            QCOMPARE(Fit::of(job, plain(machines)).verdict,
                     packsByTrying(tasks, machines) ? Verdict::FitsNow : Verdict::NeverFits);
        }
    }
};

JOBSMITH_TEST(TestFit)
#include "tst_Fit.moc"
