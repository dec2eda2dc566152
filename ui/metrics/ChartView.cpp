#include "ui/metrics/ChartView.h"

#include "ui/controls/Theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace jobsmith {

ChartView::ChartView()
{
    setAccessibleName(tr("Chart"));
    setMouseTracking(true);
    setMinimumHeight(6 * fontMetrics().height());
}

void ChartView::showChart(const Chart &chart, const QString &whenEmpty)
{
    m_chart = chart;
    m_whenEmpty = whenEmpty;
    QStringList labels;
    std::ranges::transform(chart.curves, std::back_inserter(labels), &Chart::Curve::label);
    const QString description =
        labels.isEmpty() ? whenEmpty
                         : tr("%1 by %2 of %3").arg(chart.metric, chart.xName, labels.join(u", "));
    if (description != accessibleDescription())
        setAccessibleDescription(description);
    update();
}

void ChartView::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    if (!m_chart.curves.isEmpty())
        return m_chart.paint(painter, rect(), m_pointer);
    painter.setPen(colorOf(Tone::Muted));
    painter.drawText(rect().adjusted(spacing, 0, -spacing, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     m_whenEmpty);
}

void ChartView::mouseMoveEvent(QMouseEvent *event)
{
    m_pointer = event->position();
    update();
}

void ChartView::leaveEvent(QEvent * /*event*/)
{
    m_pointer.reset();
    update();
}

} // namespace jobsmith
