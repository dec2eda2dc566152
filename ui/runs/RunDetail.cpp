#include "ui/runs/RunDetail.h"

#include "ui/controls/Banner.h"
#include "ui/controls/Card.h"
#include "ui/controls/CodeEditor.h"
#include "ui/controls/Label.h"
#include "ui/runs/LogView.h"
#include "ui/runs/RunPresentation.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QListWidget>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabBar>
#include <QUrl>

namespace jobsmith {

RunDetail::RunDetail(Workspace &workspace)
    : m_workspace(workspace)
    , m_stateIcon(new IconLabel({}, 1.8))
    , m_title(Label::heading({}, 1.2))
    , m_facts(Label::paragraph())
    , m_openFolder(new QPushButton(tr("Open work folder")))
    , m_stop(new QPushButton(tr("Stop")))
    , m_message(new Banner(tr("Run message")))
    , m_tasks(new QListWidget)
    , m_log(new LogView)
    , m_source(new CodeEditor(CodeEditor::Language::Yaml, tr("Submitted text")))
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, spacing / 2, 0, 0);
    layout->addLayout(makeHeader());
    layout->addWidget(m_message);
    layout->addLayout(makeBody(), 1);

    connect(m_stop, &QPushButton::clicked, this, &RunDetail::stop);
    connect(m_openFolder, &QPushButton::clicked, this, [this] {
        if (!QDesktopServices::openUrl(QUrl::fromLocalFile(m_run.workFolder)))
            m_message->say(
                Tone::Warning,
                tr("No file manager could be started. The folder is %1").arg(m_run.workFolder));
    });
    connect(m_tasks, &QListWidget::currentRowChanged, this, &RunDetail::showLog);
}

QLayout *RunDetail::makeHeader()
{
    m_title->setMinimumWidth(1);
    m_facts->setAccessibleName(tr("Run state"));
    auto *words = new QVBoxLayout;
    words->setSpacing(0);
    words->addWidget(m_title);
    words->addWidget(m_facts);

    auto *header = new QHBoxLayout;
    header->addWidget(m_stateIcon);
    header->addLayout(words, 1);
    header->addWidget(m_openFolder);
    header->addWidget(m_stop);
    return header;
}

QLayout *RunDetail::makeBody()
{
    m_tasks->setAccessibleName(tr("Tasks"));
    m_tasks->setFixedWidth(15 * fontMetrics().height());
    m_tasks->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_tasks->setTextElideMode(Qt::ElideMiddle);
    m_source->setReadOnly(true);

    auto *logs = new QWidget;
    auto *logsLayout = new QHBoxLayout(logs);
    logsLayout->setContentsMargins({});
    logsLayout->addWidget(new Card(m_tasks));
    logsLayout->addWidget(new Card(m_log), 1);
    auto *pages = new QStackedWidget;
    pages->addWidget(logs);
    pages->addWidget(new Card(m_source));

    auto *tabs = new QTabBar;
    tabs->setAccessibleName(tr("Run views"));
    tabs->setExpanding(false);
    tabs->setDrawBase(false);
    tabs->addTab(tr("Tasks and logs"));
    tabs->addTab(tr("Submitted text"));
    connect(tabs, &QTabBar::currentChanged, pages, &QStackedWidget::setCurrentIndex);

    auto *body = new QVBoxLayout;
    body->addWidget(tabs);
    body->addWidget(pages, 1);
    return body;
}

void RunDetail::showRun(const Run &run)
{
    const Run before = std::exchange(m_run, run);
    if (run.id != before.id) {
        m_tasks->clear();
        const Result<RunSource> source = m_workspace.runs().source(run.id);
        m_source->resetContent(source ? source->text : source.error().message.toUtf8());
    }
    m_stateIcon->setIcon(stateIcon(run.state));
    m_title->setText(run.name);
    m_facts->setText(facts());
    m_openFolder->setVisible(!run.workFolder.isEmpty());
    m_stop->setEnabled(!run.isFinished() && run.state != RunState::Stopping);
    if (run.message.isEmpty())
        m_message->hide();
    else if (run.id != before.id || run.message != before.message)
        m_message->say(run.state == RunState::Failed ? Tone::Error : Tone::Warning, run.message);
    showTasks();
    // The reason for a failure is in the log of the task that failed.
    if (const auto failed = std::ranges::find(run.tasks, RunState::Failed, &TaskStatus::state);
        failed != run.tasks.end() && (run.id != before.id || run.state != before.state)) {
        m_tasks->setCurrentRow(int(failed - run.tasks.begin()));
    }
    showLog();
}

QString RunDetail::facts() const
{
    QStringList parts{stateLabel(m_run.state)};
    if (m_run.exitCode)
        parts << tr("exit code %1").arg(*m_run.exitCode);
    if (m_run.retries > 0)
        parts << tr("attempt %1").arg(m_run.retries + 1);
    if (!m_run.isolation.isEmpty())
        parts << tr("isolation: %1").arg(m_run.isolation);
    return parts.join(u" · ");
}

void RunDetail::showTasks()
{
    for (int row = 0; row < m_run.tasks.size(); ++row) {
        const TaskStatus &task = m_run.tasks[row];
        QString text = task.label() + u" · "_s + stateLabel(task.state);
        if (task.exitCode.value_or(0) != 0)
            text += tr(", exit code %1").arg(*task.exitCode);
        if (task.retries > 0)
            text += tr(", attempt %1").arg(task.retries + 1);
        QListWidgetItem *item =
            row < m_tasks->count() ? m_tasks->item(row) : new QListWidgetItem(m_tasks);
        item->setText(text);
        item->setToolTip(asToolTip(text));
        item->setIcon(stateIcon(task.state));
    }
    if (m_tasks->currentRow() < 0)
        m_tasks->setCurrentRow(0);
}

void RunDetail::showLog()
{
    if (m_tasks->currentRow() >= 0)
        m_log->showLog(m_workspace.runs().logPath(m_run.id, m_tasks->currentRow()),
                       !m_run.isFinished());
}

void RunDetail::stop()
{
    m_workspace.stop(m_run, this, [this](const Result<> &asked) {
        if (!asked)
            m_message->say(Tone::Error, asked.error().message);
    });
}

} // namespace jobsmith
