#include "ui/runs/TaskPane.h"

#include "ui/controls/Card.h"
#include "ui/controls/Label.h"
#include "ui/runs/LogView.h"
#include "ui/runs/RunPresentation.h"
#include "ui/runs/SshLine.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QListWidget>

namespace jobsmith {

TaskPane::TaskPane(const RunStore &runs)
    : m_runs(runs)
    , m_tasks(new QListWidget)
    , m_place(Label::paragraph())
    , m_stream(new QComboBox)
    , m_ssh(new SshLine)
    , m_log(new LogView)
{
    m_tasks->setAccessibleName(tr("Tasks"));
    m_tasks->setFixedWidth(15 * fontMetrics().height());
    m_tasks->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_tasks->setTextElideMode(Qt::ElideMiddle);
    m_tasks->setUniformItemSizes(true);
    m_place->setAccessibleName(tr("Task address"));
    m_stream->setAccessibleName(tr("Stream"));
    m_stream->addItems(
        {tr("stdout and stderr"), streamName(LogStream::Out), streamName(LogStream::Err)});

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(new Card(m_tasks));
    auto *column = new QVBoxLayout;
    layout->addLayout(column, 1);
    auto *header = new QHBoxLayout;
    column->addLayout(header);
    header->addWidget(m_place, 1);
    header->addWidget(m_stream);
    column->addWidget(m_ssh);
    column->addWidget(new Card(m_log), 1);

    const auto changeChoice = [this] {
        showChoice();
        emit choiceChanged();
    };
    connect(m_tasks, &QListWidget::currentRowChanged, this, changeChoice);
    connect(m_stream, &QComboBox::activated, this, changeChoice);
}

void TaskPane::showRun(const Run &run)
{
    const Run before = std::exchange(m_run, run);
    const int rowBefore = m_tasks->currentRow();
    QSignalBlocker blocker(m_tasks);
    showTasks();
    // The reason for a failure is in the log of the task that failed.
    const auto firstFailed = [](const Run &of) {
        return int(std::ranges::find(of.tasks, RunState::Failed, &TaskStatus::state)
                   - of.tasks.begin());
    };
    const bool isNews =
        run.id != before.id || run.state != before.state || run.isSummary != before.isSummary;
    if (isNews && firstFailed(run) < run.tasks.size())
        m_tasks->setCurrentRow(firstFailed(run));
    else if (run.id != before.id || rowBefore < 0)
        m_tasks->setCurrentRow(0);
    blocker.unblock();
    showChoice();
    if (run.id == before.id && m_tasks->currentRow() != rowBefore)
        emit choiceChanged();
}

void TaskPane::setJob(const Job &job)
{
    m_job = job;
    m_keys = job.sshKey ? sshKeys() : QList<SshKey>();
    showChoice();
}

void TaskPane::showTasks()
{
    while (m_tasks->count() > m_run.tasks.size())
        delete m_tasks->item(m_tasks->count() - 1);
    for (int row = 0; row < m_run.tasks.size(); ++row) {
        const TaskStatus &task = m_run.tasks[row];
        QString text = task.label() + u" · "_s + stateLabel(task.state);
        if (task.exitCode.value_or(0) != 0)
            text += tr(", exit code %1").arg(*task.exitCode);
        if (task.retries > 0)
            text += tr(", attempt %1").arg(task.retries + 1);
        QListWidgetItem *item =
            row < m_tasks->count() ? m_tasks->item(row) : new QListWidgetItem(m_tasks);
        if (item->text() == text)
            continue;
        item->setText(text);
        item->setToolTip(asToolTip(text));
        item->setIcon(stateIcon(task.state));
    }
}

QList<LogRef> TaskPane::chosenLog(const Run &run) const
{
    const int row = std::max(m_tasks->currentRow(), 0);
    if (row >= run.tasks.size())
        return {};
    return {LogRef::of(run, run.tasks[row], LogStream(m_stream->currentIndex()))};
}

void TaskPane::setSplitsStreams(bool splits)
{
    m_stream->setHidden(!splits);
    if (!splits)
        m_stream->setCurrentIndex(0);
}

void TaskPane::setFetching(bool isFetching)
{
    m_isFetching = isFetching;
    showChoice();
}

void TaskPane::showChoice()
{
    const TaskStatus task = m_run.tasks.value(m_tasks->currentRow());
    QStringList facts{task.node, task.address,
                      task.ports.isEmpty() ? QString() : tr("ports: %1").arg(task.portsText())};
    facts.removeAll(QString());
    const QString absence =
        m_run.tasks.isEmpty() ? tr("The job has no tasks.") : tr("The task has no node.");
    m_place->setText(facts.isEmpty() && !m_run.isSummary ? absence : facts.join(u" · "));
    m_place->setHidden(m_run.remoteId.isEmpty());

    m_ssh->setCommand(sshCommand(m_job, task, m_keys));

    const QList<LogRef> logs = chosenLog(m_run);
    m_log->showLog(logs.isEmpty() ? QString() : m_runs.logPath(m_run, logs.first()),
                   !m_run.isFinished() || m_isFetching);
    if (m_isFetching)
        m_log->setPlaceholderText(tr("The log has not been fetched yet."));
    else if (m_run.isFinished() && !m_run.remoteId.isEmpty())
        m_log->setPlaceholderText(
            tr("The task printed nothing, or the cluster no longer has its log."));
}

} // namespace jobsmith
