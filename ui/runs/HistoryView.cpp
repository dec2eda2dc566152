#include "ui/runs/HistoryView.h"

#include "core/Time.h"
#include "ui/controls/Icons.h"
#include "ui/runs/RunPresentation.h"

using namespace std::chrono_literals;

namespace jobsmith {

HistoryView::HistoryView(Workspace &workspace, Part part)
    : Table(part == Part::Attempts ? tr("Attempts") : tr("Events"),
            part == Part::Attempts
                ? QStringList{tr("State"), tr("Job attempt"), tr("Task"), tr("Task attempt"),
                              tr("Exit code"), tr("Node"), tr("Reason")}
                : QStringList{tr("Time"), tr("Task"), tr("Reason"), tr("Message")})
    , m_workspace(workspace)
    , m_part(part)
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &HistoryView::fetch);
}

void HistoryView::showRun(const Run &run)
{
    const Run before = std::exchange(m_run, run);
    if (run.id != before.id) {
        m_request.reset();
        showRows({});
    }
    // The delay spares the runs that an arrow key passes over.
    if (run.id != before.id || run.state != before.state || run.retries != before.retries)
        m_timer.start(300ms);
}

void HistoryView::showEvent(QShowEvent *event)
{
    Table::showEvent(event);
    m_timer.start(0ms);
}

void HistoryView::fetch()
{
    const Result<Cluster *> cluster = m_workspace.clusterOf(m_run);
    if (!isVisible() || !cluster)
        return;
    m_request = std::make_unique<QObject>();
    (*cluster)->fetchHistory(m_run, m_request.get(), [this](const Result<RunHistory> &history) {
        if (history)
            showRows(rowsOf(*history));
        else
            emit failed(history.error());
        if (!history || !m_run.isFinished())
            m_timer.start(history ? 20s : 60s);
    });
}

QList<Table::Row> HistoryView::rowsOf(const RunHistory &history) const
{
    QList<Row> rows;
    if (m_part == Part::Attempts) {
        for (const auto &[jobAttempt, task, reason] : history.attempts)
            rows.append(
                {{stateLabel(task.state), QString::number(jobAttempt + 1), task.label(),
                  QString::number(task.retries + 1),
                  task.exitCode ? QString::number(*task.exitCode) : QString(), task.node, reason},
                 stateIcon(task.state)});
        return rows;
    }
    for (const RunHistory::Event &event : history.events)
        rows.append(
            {{timeText(event.time), event.task,
              event.count > 1 ? tr("%1 (%2 times)").arg(event.reason, QString::number(event.count))
                              : event.reason,
              event.message},
             signOf(event.isWarning ? Tone::Warning : Tone::Muted)});
    return rows;
}

} // namespace jobsmith
