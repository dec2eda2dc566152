#pragma once

#include "ui/metrics/Chart.h"

#include <QWidget>

namespace jobsmith {

/// Shows a chart, and the values under the mouse.
class ChartView : public QWidget
{
    Q_OBJECT

public:
    ChartView();

    const Chart &chart() const { return m_chart; }
    /// `whenEmpty` stands in for a chart without curves.
    void showChart(const Chart &chart, const QString &whenEmpty);

protected:
    void paintEvent(QPaintEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void leaveEvent(QEvent *event) override;

private:
    Chart m_chart;
    QString m_whenEmpty;
    std::optional<QPointF> m_pointer;
};

} // namespace jobsmith
