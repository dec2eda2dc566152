#include "ui/runs/RunDetail.h"

#include "analysis/Remedy.h"
#include "ui/code/CodeEditor.h"
#include "ui/controls/Banner.h"
#include "ui/controls/Card.h"
#include "ui/controls/Label.h"
#include "ui/controls/SnugTabBar.h"
#include "ui/metrics/MetricsPane.h"
#include "ui/runs/AccessBar.h"
#include "ui/runs/HistoryView.h"
#include "ui/runs/OutputsView.h"
#include "ui/runs/RunActions.h"
#include "ui/runs/RunPresentation.h"
#include "ui/runs/TaskPane.h"
#include "workflows/Cloning.h"
#include "workflows/RunWatcher.h"

#include <QBoxLayout>
#include <QStackedWidget>

using namespace std::chrono_literals;

namespace jobsmith {
namespace {

enum DetailTab { TasksTab, MetricsTab, OutputsTab, TextTab, AttemptsTab, EventsTab };

} // namespace

RunDetail::RunDetail(Workspace &workspace, Prompts &prompts)
    : m_workspace(workspace)
    , m_stateIcon(new IconLabel({}, 1.8))
    , m_title(Label::heading({}, Label::Level::Pane))
    , m_facts(Label::paragraph())
    , m_message(new Banner(tr("Run message")))
    , m_usage(new Banner(tr("What it used")))
    , m_actions(new RunActions(workspace, prompts, *m_message))
    , m_access(new AccessBar(workspace, prompts))
    , m_tabs(new SnugTabBar)
    , m_tasks(new TaskPane(workspace.runs(), prompts))
    , m_metrics(new MetricsPane(workspace, prompts))
    , m_source(new CodeEditor(CodeEditor::Language::Yaml, tr("Submitted text")))
    , m_histories{new HistoryView(workspace, HistoryView::Part::Attempts),
                  new HistoryView(workspace, HistoryView::Part::Events)}
    , m_outputs(new OutputsView(workspace, prompts))
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, spacing / 2, 0, 0);
    layout->addLayout(makeHeader());
    layout->addWidget(m_message);
    layout->addWidget(m_usage);
    layout->addLayout(makeBody(), 1);

    connect(m_actions, &RunActions::cloned, this, &RunDetail::cloned);
    connect(m_actions, &RunActions::submitted, this, &RunDetail::submitted);
    connect(m_actions, &RunActions::annotated, this, &RunDetail::annotated);
    connect(m_actions, &RunActions::deleted, m_outputs, &OutputsView::list);
    connect(m_access, &AccessBar::failed, this,
            [this](const QString &message) { m_message->say(Tone::Warning, message); });
    connect(m_tasks, &TaskPane::choiceChanged, this, &RunDetail::showAccess);
    connect(m_tasks, &TaskPane::choiceChanged, this, &RunDetail::watch);
    connect(m_tasks, &TaskPane::logSaved, m_message, &Banner::tellOfSaving);
    connect(m_metrics, &MetricsPane::exported, m_message, &Banner::tellOfSaving);
    connect(m_metrics, &MetricsPane::changed, this,
            [this] { m_metrics->setLines({{m_run.id, m_run.name}}); });
    connect(&workspace, &Workspace::changed, this, &RunDetail::watch);
    auto *clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this, [this] {
        if (isVisible() && m_run.state == RunState::Running)
            showWarnings();
    });
    clock->start(3s);
    for (const HistoryView *history : std::as_const(m_histories))
        connect(history, &HistoryView::failed, this,
                [this](const Error &error) { emit contactChanged(m_run.target, error); });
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
    header->addWidget(m_actions);
    return header;
}

QLayout *RunDetail::makeBody()
{
    m_source->setReadOnly(true);
    auto *pages = new QStackedWidget;
    pages->addWidget(m_tasks);
    pages->addWidget(m_metrics);
    pages->addWidget(m_outputs);
    pages->addWidget(new Card(m_source));
    for (HistoryView *history : std::as_const(m_histories))
        pages->addWidget(new Card(history));

    m_tabs->setAccessibleName(tr("Run views"));

    for (const QString &caption : {tr("Tasks and logs"), tr("Metrics"), tr("Outputs"),
                                   tr("Submitted text"), tr("Attempts"), tr("Events")})
        m_tabs->addTab(caption);
    connect(m_tabs, &QTabBar::currentChanged, pages, &QStackedWidget::setCurrentIndex);
    connect(m_tabs, &QTabBar::currentChanged, this, &RunDetail::showSource);

    auto *body = new QVBoxLayout;
    auto *row = new QHBoxLayout;
    body->addLayout(row);
    row->addWidget(m_tabs);
    row->addStretch();
    row->addWidget(m_access);
    body->addWidget(pages, 1);
    return body;
}

void RunDetail::showRun(const Run &run)
{
    if (run == m_run)
        return;
    const Run before = std::exchange(m_run, run);
    m_stateIcon->setIcon(stateIcon(run.state));
    m_title->setText(run.name);
    m_facts->setText(facts());
    m_actions->showRun(run);
    m_tasks->setSplitsStreams(m_workspace.traitsOf(run).splitsStreams);
    if (run.id != before.id || run.message != before.message || run.finished != before.finished) {
        m_diagnosis = {};
        m_warnings = EventStore(m_workspace.runs()).warningsOf(run.id);
        showMessage();
    }

    const bool isShown = run.site() == Site::Cluster;
    for (const int tab : {AttemptsTab, EventsTab}) {
        if (!isShown && m_tabs->currentIndex() == tab)
            m_tabs->setCurrentIndex(TasksTab);
        // A call that changes nothing makes Qt forget the change before it, and leave a gap.
        if (m_tabs->isTabVisible(tab) != isShown)
            m_tabs->setTabVisible(tab, isShown);
    }
    m_outputs->showRun(run);
    for (HistoryView *history : std::as_const(m_histories))
        history->showRun(run);
    if (run.id != before.id) {
        m_jobAsked.clear();
        m_tasks->setJob(m_job = {});
    }
    m_tasks->showRun(run);
    m_metrics->setRuns({run});
    diagnose();
    showSource();
    showAccess();
    if (run.id != before.id || run.finished != before.finished)
        showUsage();
    if (run.id != before.id)
        watch();
}

void RunDetail::showMessage()
{
    QStringList lines{m_run.message};
    if (!m_diagnosis.rule.isEmpty()) {
        constexpr qsizetype longestQuote = 220;
        const QString &quote = m_diagnosis.quote;
        lines.first().prepend(m_diagnosis.headline() + ". "_L1);
        if (m_diagnosis.line)
            lines << u"“%1”"_s.arg(quote.size() > longestQuote ? quote.left(longestQuote) + u'…'
                                                               : quote);
        if (!m_diagnosis.remedy.isEmpty())
            lines << tr("What to do: %1.").arg(m_diagnosis.remedy);
    } else if (!m_run.message.isEmpty() && !m_run.remedy.isEmpty()) {
        lines.first() += u' ' + tr("What to do: %1.").arg(m_run.remedy);
    }
    for (const RunEvent &warning : m_run.isFinished() ? QList<RunEvent>() : m_warnings)
        lines << warning.describe();
    lines.removeAll(QString());
    if (lines.isEmpty())
        return m_message->hide();
    QList<Banner::Choice> choices;
    if (hasRemedy(m_workspace.runs(), m_run, m_diagnosis))
        choices.append(
            {tr("Fix and resubmit"), [this] { m_actions->fixAndResubmit(m_diagnosis); }});
    m_message->say(m_run.state == RunState::Failed ? Tone::Error : Tone::Warning, lines.join(u'\n'),
                   choices);
}

void RunDetail::diagnose()
{
    m_diagnosing = std::make_unique<QObject>();
    if (m_run.state != RunState::Failed)
        return;
    const auto read = [logs = FailureLogs::of(m_workspace.runs(), m_run),
                       folders = m_workspace.folders()](const IsCancelled &) {
        return logs.diagnose(FailureRules::withOwn(folders));
    };
    inBackground(m_diagnosing.get(), read, [this](const Diagnosis &found) {
        const Diagnosis before = std::exchange(m_diagnosis, found);
        if (found.rule == before.rule && found.line == before.line)
            return;
        showMessage();
        if (m_tasks->showsFailure())
            m_tasks->showFailure(found.task, found.line);
    });
}

void RunDetail::showWarnings()
{
    const QList<RunEvent> warnings = EventStore(m_workspace.runs()).warningsOf(m_run.id);
    if (std::exchange(m_warnings, warnings).size() != warnings.size())
        showMessage();
}

/// A cluster without accounting has nothing to tell, which is not worth a message.
void RunDetail::showUsage()
{
    m_usage->hide();
    if (!m_run.isFinished() || !m_run.started.isValid()
        || !m_workspace.traitsOf(m_run).reportsUsage)
        return;
    const auto show = [this, id = m_run.id](const Result<Usage> &usage) {
        if (!usage || id != m_run.id)
            return;
        QList<Banner::Choice> choices;
        if (usage->hasSmallerRequest())
            choices.append({tr("Clone with the smaller request"),
                            [this, usage] { m_actions->clone(*usage); }});
        m_usage->say(Tone::Accent, usage->describe(), choices);
    };
    // The pause spares the runs that an arrow key passes over. Accounting lags by some seconds.
    const bool hasJustEnded = m_run.finished.secsTo(QDateTime::currentDateTimeUtc()) < 10;
    QTimer::singleShot(hasJustEnded ? 10s : 1s, this, [=, this, id = m_run.id] {
        if (id == m_run.id)
            m_workspace.fetchUsage(m_run, this, show);
    });
}

void RunDetail::showFailure()
{
    if (!isVisible() || m_run.state != RunState::Failed)
        return;
    m_tabs->setCurrentIndex(TasksTab);
    showMessage();
    m_tasks->showFailure(m_diagnosis.rule.isEmpty() ? taskToBlame(m_run) : m_diagnosis.task,
                         m_diagnosis.line);
}

void RunDetail::showMenu(QPoint place)
{
    m_actions->showContextMenu(place);
}

void RunDetail::showLog()
{
    m_tabs->setCurrentIndex(TasksTab);
}

void RunDetail::searchLog()
{
    showLog();
    m_tasks->searchLog();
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
    if (!m_run.jobId.isEmpty())
        parts << tr("job: %1").arg(m_run.jobId);
    if (!m_run.user.isEmpty())
        parts << tr("user: %1").arg(m_run.user);
    if (!m_run.queue.isEmpty())
        parts << u"%1: %2"_s.arg(m_workspace.traitsOf(m_run).queueWord, m_run.queue);
    if (!m_run.tags.isEmpty())
        parts << tr("tags: %1").arg(m_run.tags.join(u", ").left(300));
    if (const Result<CodeRecord> code = codeOf(m_workspace.runs(), m_run.id))
        parts << (code->commit.isEmpty() ? tr("code: %1").arg(code->shortDigest())
                                         : tr("commit: %1").arg(code->describeCommit()));
    parts << tr("id: %1").arg(m_run.id);
    return parts.join(u" · ") + (m_run.note.isEmpty() ? QString() : u'\n' + m_run.note);
}

void RunDetail::showSource()
{
    if (m_tabs->currentIndex() != TextTab || std::exchange(m_sourceShown, m_run.id) == m_run.id)
        return;
    m_source->resetContent({});
    findJobFile(m_workspace, m_run, Initiative::Background, this,
                [this, id = m_run.id](const Result<Submission> &stored) {
                    if (id != m_sourceShown)
                        return;
                    if (stored)
                        m_source->setSyntax(stored->file.format().syntax());
                    m_source->resetContent(stored ? stored->file.text()
                                                  : "# " + stored.error().message.toUtf8());
                    if (!stored)
                        m_sourceShown.clear();
                });
}

/// Only the job's text says whether its tasks serve SSH, TensorBoard or Jupyter.
void RunDetail::showAccess()
{
    m_access->showRun(m_run, m_job, m_tasks->chosenTask());
    if (std::ranges::count(m_run.tasks, RunState::Running, &TaskStatus::state) == 0
        || std::exchange(m_jobAsked, m_run.id) == m_run.id)
        return;
    findJobFile(m_workspace, m_run, Initiative::Background, this,
                [this, id = m_run.id](const Result<Submission> &stored) {
                    if (id != m_run.id || !stored)
                        return;
                    m_tasks->setJob(m_job = stored->file.jobs().value(stored->jobIndex));
                    showAccess();
                });
}

void RunDetail::showEvent(QShowEvent * /*event*/)
{
    watch();
}

void RunDetail::hideEvent(QHideEvent * /*event*/)
{
    if (m_watcher)
        m_watcher->stop();
}

void RunDetail::watch()
{
    if (RunWatcher *old = std::exchange(m_watcher, nullptr)) {
        old->stop();
        old->deleteLater(); // It may be what is calling.
    }
    emit contactChanged(m_run.target, {});
    m_tasks->setFetching(isVisible() && m_run.site() == Site::Cluster);
    if (!isVisible() || m_run.site() == Site::ThisComputer)
        return;
    m_watcher = new RunWatcher(
        m_workspace, m_run,
        [this](const Run &run) {
            QList<LogRef> logs = m_tasks->chosenLog(run);
            for (const LogRef &log : m_diagnosis.isAftermath ? logsToBlame(run) : QList<LogRef>()) {
                if (!logs.contains(log))
                    logs << log;
            }
            return logs;
        },
        this);
    connect(m_watcher, &RunWatcher::updated, this, [this](const RunWatcher::Round &round) {
        m_tasks->setFetching(round.logProblem.has_value());
        diagnose();
        emit contactChanged(round.run.target, round.logProblem);
    });
    connect(m_watcher, &RunWatcher::failed, this,
            [this](const Error &error) { emit contactChanged(m_run.target, error); });
    m_watcher->start(200ms); // This spares the runs that an arrow key passes over.
}

} // namespace jobsmith
