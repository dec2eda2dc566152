#include "ui/metrics/MetricsPane.h"

#include "analysis/MetricCsv.h"
#include "core/AtomicFile.h"
#include "core/Background.h"
#include "ui/controls/Card.h"
#include "ui/controls/IconButton.h"
#include "ui/controls/Label.h"
#include "ui/metrics/ChartView.h"
#include "ui/shell/Prompts.h"

#include <QBoxLayout>
#include <QBuffer>
#include <QComboBox>
#include <QEvent>
#include <QToolButton>

namespace jobsmith {

MetricsPane::MetricsPane(Workspace &workspace, Prompts &prompts)
    : m_prompts(prompts)
    , m_feed(new MetricFeed(workspace, this))
    , m_metric(new QComboBox)
    , m_note(Label::paragraph())
    , m_logarithmic(toggleButton(tr("Log scale"), tr("Logarithmic scale")))
    , m_exports{textButton(u"PNG"_s, "export"_L1), textButton(u"CSV"_s, "export"_L1)}
    , m_view(new ChartView)
{
    m_metric->setAccessibleName(tr("Metric"));
    m_metric->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_metric->setMaximumWidth(12 * fontMetrics().height());
    m_note->setAccessibleName(tr("Latest value"));
    m_exports[0]->setToolTip(tr("Export the chart as an image"));
    m_exports[1]->setToolTip(tr("Export all values of all metrics"));

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    auto *header = new QHBoxLayout;
    layout->addLayout(header);
    header->addWidget(m_metric);
    header->addWidget(m_note, 1);
    for (QToolButton *button : QList{m_logarithmic} + m_exports)
        header->addWidget(button);
    layout->addWidget(new Card(m_view), 1);

    connect(m_feed, &MetricFeed::changed, this, &MetricsPane::offerMetrics);
    connect(m_metric, &QComboBox::activated, this, [this] {
        m_wanted = metric();
        offerMetrics();
    });
    connect(m_logarithmic, &QToolButton::clicked, this, &MetricsPane::draw);
    connect(m_exports[0], &QToolButton::clicked, this, [this] {
        exportAs(u"png"_s, [image = m_view->chart().toImage()] {
            QBuffer buffer;
            image.save(&buffer, "png");
            return buffer.data();
        });
    });
    connect(m_exports[1], &QToolButton::clicked, this, [this] {
        QList<RunMetrics> all;
        for (const Run &run : std::as_const(m_runs))
            all.append({run, m_feed->metricsOf(run.id)});
        exportAs(u"csv"_s, [all] { return toCsv(all); });
    });
}

QString MetricsPane::metric() const
{
    return m_metric->currentText();
}

void MetricsPane::setRuns(const QList<Run> &runs)
{
    m_runs = runs;
    m_feed->setRuns(runs);
    offerMetrics();
}

void MetricsPane::setLines(const QList<Line> &lines)
{
    m_lines = lines;
    draw();
}

void MetricsPane::showEvent(QShowEvent * /*event*/)
{
    m_feed->setActive(true);
}

void MetricsPane::hideEvent(QHideEvent * /*event*/)
{
    m_feed->setActive(false);
}

void MetricsPane::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange)
        emit changed();
}

void MetricsPane::offerMetrics()
{
    if (const QStringList names = m_feed->names(); std::exchange(m_offered, names) != names) {
        m_metric->clear();
        m_metric->addItems(names);
        m_metric->setCurrentIndex(
            int(names.indexOf(names.contains(m_wanted) ? m_wanted : mainMetricOf(names))));
    }
    emit changed();
}

void MetricsPane::draw()
{
    QList<const Series *> all;
    QSet<QString> stepNames;
    for (const Line &line : std::as_const(m_lines)) {
        if (const Series *series = all.emplace_back(m_feed->metricsOf(line.runId).find(metric())))
            stepNames.insert(series->stepName());
    }
    const QString step = stepNames.size() == 1 ? *stepNames.begin() : QString();
    Chart chart{metric(), step.isEmpty() ? tr("reading") : step, {}, m_logarithmic->isChecked()};
    for (qsizetype index = 0; index < all.size(); ++index) {
        if (all[index])
            chart.curves.append({m_lines[index].label, seriesColor(index),
                                 all[index]->outline(Chart::samplesOfACurve, !step.isEmpty())});
    }
    m_view->showChart(chart, m_feed->isBehind()
                                 ? tr("Reading the log…")
                                 : tr("No metrics so far. Print lines such as loss=0.3 or "
                                      "{\"loss\": 0.3}; those of Keras and tqdm work too."));

    for (QWidget *control : QList<QWidget *>{m_metric, m_logarithmic, m_exports[0], m_exports[1]})
        control->setEnabled(!m_offered.isEmpty());

    if (m_feed->isFull())
        m_note->setText(tr("Later values are left out: there are too many."));
    else
        m_note->setText(m_runs.size() == 1 && all.value(0)
                            ? tr("Latest: %1").arg(numberText(all[0]->values().last(), 6))
                            : QString());
}

void MetricsPane::exportAs(const QString &suffix, const std::function<QByteArray()> &makeBytes)
{
    m_prompts.choosePathToSave(
        this, "metrics."_L1 + suffix, [this, makeBytes](const QString &path) {
            inBackground(
                this, [=](const IsCancelled &) { return writeAtomically(path, makeBytes()); },
                [this, path](const Result<> &written) {
                    emit exported(written.map([&] { return path; }));
                });
        });
}

} // namespace jobsmith
