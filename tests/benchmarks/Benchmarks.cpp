// Prints each figure beside its baseline and its goal, and exits with 1 if a goal is missed.

#include "document/JobDocument.h"
#include "support/SampleJobs.h"
#include "support/TestWindow.h"

#include <QApplication>
#include <QElapsedTimer>

#include <yaml.h>

#include <algorithm>

using namespace jobsmith;

namespace {

using Work = std::function<void()>;

/// The median milliseconds of each. They take turns, so that a busy moment hits all alike.
QList<double> measure(int rounds, const QList<Work> &works)
{
    QList<QList<double>> times(works.size());
    for (int round = 0; round < rounds; ++round) {
        for (qsizetype i = 0; i < works.size(); ++i) {
            // Warm up, or it would pay for the caches and memory that the other work left behind.
            if (works.size() > 1)
                works[i]();
            QElapsedTimer timer;
            timer.start();
            works[i]();
            times[i].append(double(timer.nsecsElapsed()) / 1e6);
        }
    }
    QList<double> medians;
    for (QList<double> &samples : times) {
        std::ranges::sort(samples);
        medians.append(samples[rounds / 2]);
    }
    return medians;
}

/// Takes all of libyaml's events, and does nothing with them.
void scan(const QByteArray &text)
{
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char *>(text.constData()),
                                 text.size());
    for (bool atEnd = false; !atEnd;) {
        yaml_event_t event;
        if (yaml_parser_parse(&parser, &event) == 0)
            qFatal("The text is not YAML.");
        atEnd = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
}

/// Splice, reading back, all checks, all scripts and the undo step.
Work fieldEdit(JobDocument &document)
{
    return [&document, cores = 100]() mutable {
        const qsizetype middle = document.file().jobs().first().roles.size() / 2;
        if (!document.apply(SetField{{Field::Cpu, middle}, QString::number(++cores)}))
            qFatal("The edit was refused.");
        document.endUndoStep();
    };
}

/// From the key event to the end of painting, with both views on show.
double keyPress(test::TestWindow &ui, const char *control)
{
    ui.click(control);
    ui.press(Qt::Key_End);
    bool adds = false;
    return measure(101, {[&] {
                       const QString before = ui.textOf(control);
                       adds = !adds;
                       ui.type(adds ? "x" : "\b");
                       QCoreApplication::processEvents();
                       if (ui.textOf(control) == before)
                           qFatal("The key changed nothing in %s.", control);
                   }})
        .first();
}

bool report(const char *what, double ms, const char *baseline, double baselineMs, double goal)
{
    const double ratio = ms / baselineMs;
    std::printf("%-30s %6.2f ms = %5.2f x %-22s (%5.2f ms), goal %2.0f x: %s\n", what, ms, ratio,
                baseline, baselineMs, goal, ratio <= goal ? "met" : "MISSED");
    return ratio <= goal;
}

} // namespace

int main(int argc, char *argv[])
{
    const QApplication application(argc, argv);
    const QByteArray text = test::largeJob(100);
    std::printf("A job of %lld lines, %lld kB and 100 roles; medians.\n", text.count('\n'),
                text.size() / 1000);

    JobDocument document({text});
    JobDocument tenfold({test::largeJob(1000)});
    const QList<double> againstScan = measure(301, {[&] { scan(text); }, fieldEdit(document)});
    const QList<double> againstSize = measure(101, {fieldEdit(document), fieldEdit(tenfold)});
    bool isMet = report("Field edit", againstScan[1], "a bare libyaml scan", againstScan[0], 4);
    isMet &=
        report("Field edit, 10 x the lines", againstSize[1], "the field edit", againstSize[0], 12);

    const test::Cli cli;
    test::TestWindow ui(cli);
    ui.window().resize(1400, 900);
    ui.open(text);
    ui.click("Split");
    constexpr double frameMs = 16;
    isMet &= report("Key painted: job name", keyPress(ui, "Job name"), "a frame", frameMs, 1);
    isMet &= report("Key painted: role name", keyPress(ui, "Role name"), "a frame", frameMs, 1);
    isMet &= report("Key painted: commands", keyPress(ui, "Commands"), "a frame", frameMs, 1);
    ui.click("Edit");
    isMet &= report("Key painted: YAML", keyPress(ui, "YAML text"), "a frame", frameMs, 1);
    return isMet ? 0 : 1;
}
