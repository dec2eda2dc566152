#include "benchmarks/Measure.h"
#include "support/Files.h"
#include "support/SampleJobs.h"
#include "support/TestWindow.h"

#include <QAbstractItemView>
#include <QPixmapCache>
#include <malloc.h>

namespace jobsmith {
namespace {

/// Resident memory would hide a leak in what earlier measurements have freed.
double heapMiB()
{
    QPixmapCache::clear(); // Qt lets it grow to 10 MiB, and no further.
    const auto heap = ::mallinfo2();
    return double(heap.uordblks + heap.hblkhd) / (1 << 20);
}

/// Opens a job, edits, submits and follows it, looks at its metrics, and closes its tab.
void churn(test::TestWindow &ui, int round)
{
    const QByteArray word = "loss=" + QByteArray::number(round);
    ui.open(test::job(test::role("main", {"seq -f 'step=%.0f acc=0.5' 2000", "echo " + word})));
    ui.choose("Isolation", "None");
    ui.fill("Job name", "churn");
    ui.click("Submit");
    waitUntil([&] {
        return ui.textIfShown("Log").contains(QLatin1StringView(word))
               && ui.textIfShown("Run state").startsWith("Succeeded"_L1);
    });
    ui.clickTab("Run views", 1);
    waitUntil([&] { return ui.textIfShown("Latest value").endsWith(QString::number(round)); });
    ui.clickTab("Run views", 0);
    ui.click("Editor");
    ui.press(Qt::CTRL | Qt::Key_W);
    waitUntil([&] { return !ui.find("Submit"); });
}

} // namespace

void benchSoak()
{
    constexpr int stage = 100;
    std::puts("Job churn");
    const test::Cli cli;
    test::TestWindow ui(cli);
    ui.prompts().shouldSave = false;
    QList<double> memory;
    for (int round = 1; round <= 3 * stage; ++round) {
        churn(ui, round);
        if (round % stage == 0)
            memory << heapMiB();
    }
    // Each run keeps its row in the list.
    reportLimit("Heap kept for each further job",
                (memory.last() - memory.first()) * 1024 / (2 * stage), 4, "KiB",
                "all of the first 100", memory.first() * 1024);
}

} // namespace jobsmith
