#pragma once

#include "analysis/MetricFeed.h"

#include <QWidget>

class QComboBox;
class QToolButton;

namespace jobsmith {

class ChartView;
class Label;
class Prompts;

/// The curves of one metric of some runs, live while it is in view, and their export.
class MetricsPane : public QWidget
{
    Q_OBJECT

public:
    struct Line
    {
        QString runId;
        QString label;
    };

    MetricsPane(Workspace &workspace, Prompts &prompts);

    const MetricFeed &feed() const { return *m_feed; }
    QString metric() const;
    void setRuns(const QList<Run> &runs);
    /// Which of them are drawn, each in the colour of its place.
    void setLines(const QList<Line> &lines);

signals:
    /// There are new values, another metric or other colours; setLines() draws them.
    void changed();
    void exported(const jobsmith::Result<QString> &path);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;
    void changeEvent(QEvent *event) override;

private:
    void offerMetrics();
    void draw();
    /// `makeBytes` is called on another thread.
    void exportAs(const QString &suffix, const std::function<QByteArray()> &makeBytes);

    Prompts &m_prompts;
    MetricFeed *m_feed;
    QList<Run> m_runs;
    QList<Line> m_lines;
    QStringList m_offered;
    QString m_wanted; ///< The user's last choice, which other runs may have too.
    QComboBox *m_metric;
    Label *m_note;
    QToolButton *m_logarithmic;
    QList<QToolButton *> m_exports;
    ChartView *m_view;
};

} // namespace jobsmith
