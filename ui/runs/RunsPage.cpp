#include "ui/runs/RunsPage.h"

#include "ui/controls/Banner.h"
#include "ui/controls/Card.h"
#include "ui/controls/EmptyState.h"
#include "ui/controls/Label.h"
#include "ui/runs/ClusterContact.h"
#include "ui/runs/FilterBar.h"
#include "ui/runs/RunDetail.h"
#include "ui/runs/RunsFilter.h"
#include "ui/runs/RunsModel.h"
#include "ui/shell/Actions.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPushButton>
#include <QSplitter>
#include <QStackedWidget>
#include <QTreeView>

using namespace std::chrono_literals;

namespace jobsmith {

RunsPage::RunsPage(Workspace &workspace, Prompts &prompts, const Actions &actions)
    : m_workspace(workspace)
    , m_tracker(new RunTracker(
          workspace.runs(),
          [this, &workspace](const Run &run) {
              workspace.refresh(run, this, [](const Result<Run> &) {});
          },
          this))
    , m_model(new RunsModel(this))
    , m_filter(new RunsFilter(*m_model, this))
    , m_contact(new ClusterContact(workspace))
    , m_filterBar(new FilterBar(workspace))
    , m_noMatch(new Label(tr("There are no such runs."), Tone::Muted))
    , m_more(new QPushButton)
    , m_emptyOrFilled(new QStackedWidget)
    , m_table(new QTreeView)
    , m_detail(new RunDetail(workspace, prompts))
{
    auto *splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(makeList());
    splitter->addWidget(m_detail);
    splitter->setSizes({1500, 2600});
    m_emptyOrFilled->addWidget(
        new EmptyState("jobs"_L1, tr("No runs yet"),
                       tr("Each job that you submit appears here, with its state and its log."),
                       {actions.helloWorld, actions.newSingle}));
    m_emptyOrFilled->addWidget(splitter);

    auto *problem = new Banner(tr("History problem"));
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(problem);
    layout->addWidget(m_contact);
    layout->addWidget(m_emptyOrFilled, 1);

    connect(m_tracker, &RunTracker::runsChanged, this, &RunsPage::merge);
    connect(m_tracker, &RunTracker::problemChanged, problem, [problem](const QString &message) {
        if (message.isEmpty())
            problem->hide();
        else
            problem->say(Tone::Error, message);
    });
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &RunsPage::showCurrent);
    connect(m_filterBar, &FilterBar::queryChanged, this, &RunsPage::applyQuery);
    connect(m_more, &QPushButton::clicked, m_contact, &ClusterContact::askForMore);
    connect(m_more, &QPushButton::clicked, m_table, &QTreeView::scrollToBottom);
    connect(m_contact, &ClusterContact::polled, m_tracker, &RunTracker::poll);
    connect(m_contact, &ClusterContact::polled, this, &RunsPage::showList);
    connect(m_detail, &RunDetail::contactChanged, m_contact, &ClusterContact::setRunProblem);
    connect(m_detail, &RunDetail::contactChanged, m_tracker, &RunTracker::poll,
            Qt::QueuedConnection);
    connect(m_detail, &RunDetail::cloned, this, &RunsPage::cloned);
    applyQuery();

    auto *clock = new QTimer(this);
    connect(clock, &QTimer::timeout, m_model, &RunsModel::tick);
    clock->start(1s);
    QTimer::singleShot(0, m_tracker, &RunTracker::poll);
}

QWidget *RunsPage::makeList()
{
    m_more->setAccessibleName(tr("Show more"));
    auto *list = new QWidget;
    auto *layout = new QVBoxLayout(list);
    layout->setContentsMargins({});
    auto *header = new QHBoxLayout;
    layout->addLayout(header);
    header->addWidget(m_filterBar, 1);
    header->addWidget(m_more);
    layout->addWidget(makeTable(), 1);
    (new QVBoxLayout(m_table->viewport()))->addWidget(m_noMatch, 0, Qt::AlignCenter);
    return list;
}

QWidget *RunsPage::makeTable()
{
    m_table->setAccessibleName(tr("Runs"));
    m_table->setModel(m_filter);
    m_table->setRootIsDecorated(false);
    m_table->setUniformRowHeights(true);
    m_table->setAllColumnsShowFocus(true);

    // Widths come from samples, since measuring every row would not scale.
    QHeaderView *header = m_table->header();
    const auto fit = [&](RunsModel::Column column, const QString &sample) {
        header->resizeSection(column, fontMetrics().horizontalAdvance(sample) + 3 * spacing);
    };
    fit(RunsModel::State, u"MM Succeeded"_s);
    fit(RunsModel::Target, u"my-cluster"_s);
    fit(RunsModel::User, u"someone-else"_s);
    fit(RunsModel::Submitted, u"0000-00-00 00:00"_s);
    fit(RunsModel::Duration, u"00 min 00 s"_s);
    fit(RunsModel::ExitCode, tr("Exit code"));
    fit(RunsModel::Id, u"wmbbbbbbbb"_s);
    header->setStretchLastSection(false);
    header->setSectionResizeMode(RunsModel::Name, QHeaderView::Stretch);
    return new Card(m_table);
}

void RunsPage::selectRun(const QString &runId)
{
    m_tracker->poll();
    if (!m_filter->mapFromSource(m_model->indexOf(runId)).isValid())
        m_filterBar->clear();
    m_table->setCurrentIndex(m_filter->mapFromSource(m_model->indexOf(runId)));
    m_table->setFocus();
}

void RunsPage::merge(const QList<Run> &runs)
{
    m_model->merge(runs);
    for (const Run &run : runs)
        m_filterBar->offerQueue(run.queue);
    showList();
}

void RunsPage::applyQuery()
{
    const RunQuery query = m_filterBar->query();
    m_filter->setQuery(query);
    m_contact->setQuery(query);
    m_table->setColumnHidden(RunsModel::User, !query.isEveryones);
    m_table->setColumnHidden(RunsModel::Id, query.isEveryones);
    showList();
    m_table->scrollToTop();
}

void RunsPage::showList()
{
    m_emptyOrFilled->setCurrentIndex(
        m_model->rowCount() > 0 || !m_workspace.clusters().isEmpty() ? 1 : 0);
    m_noMatch->setHidden(m_filter->rowCount() > 0);
    m_detail->setHidden(m_filter->rowCount() == 0);
    m_more->setText(tr("Load older (%1)").arg(m_contact->remaining()));
    m_more->setHidden(m_contact->remaining() == 0);
    if (m_table->currentIndex().isValid())
        showCurrent();
    else
        m_table->setCurrentIndex(m_filter->index(0, 0));
}

void RunsPage::showCurrent()
{
    if (const QModelIndex current = m_table->currentIndex(); current.isValid())
        m_detail->showRun(m_filter->runAt(current));
}

} // namespace jobsmith
