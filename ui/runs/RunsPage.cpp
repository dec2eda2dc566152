#include "ui/runs/RunsPage.h"

#include "ui/controls/Banner.h"
#include "ui/controls/Card.h"
#include "ui/controls/EmptyState.h"
#include "ui/runs/RunDetail.h"
#include "ui/runs/RunsModel.h"
#include "ui/shell/Actions.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QSplitter>
#include <QStackedWidget>
#include <QTreeView>

using namespace std::chrono_literals;

namespace jobsmith {

RunsPage::RunsPage(Workspace &workspace, const Actions &actions)
    : m_tracker(new RunTracker(
          workspace.runs(),
          [this, &workspace](const Run &run) {
              workspace.refresh(run, this, [](const Result<Run> &) {});
          },
          this))
    , m_model(new RunsModel(this))
    , m_emptyOrFilled(new QStackedWidget)
    , m_table(new QTreeView)
    , m_detail(new RunDetail(workspace))
{
    auto *splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(makeTable());
    splitter->addWidget(m_detail);
    splitter->setSizes({1000, 2600});
    m_emptyOrFilled->addWidget(
        new EmptyState("jobs"_L1, tr("No runs yet"),
                       tr("Each job that you submit appears here, with its state and its log."),
                       {actions.helloWorld, actions.newSingle}));
    m_emptyOrFilled->addWidget(splitter);

    auto *problem = new Banner(tr("History problem"));
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(problem);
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

    auto *clock = new QTimer(this);
    connect(clock, &QTimer::timeout, m_model, &RunsModel::tick);
    clock->start(1s);
    QTimer::singleShot(0, m_tracker, &RunTracker::poll);
}

QWidget *RunsPage::makeTable()
{
    m_table->setAccessibleName(tr("Runs"));
    m_table->setModel(m_model);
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
    m_table->setCurrentIndex(m_model->indexOf(runId));
    m_table->setFocus();
}

void RunsPage::merge(const QList<Run> &runs)
{
    m_model->merge(runs);
    m_emptyOrFilled->setCurrentIndex(1);
    if (m_table->currentIndex().isValid())
        showCurrent();
    else
        m_table->setCurrentIndex(m_model->index(0, 0));
}

void RunsPage::showCurrent()
{
    if (const QModelIndex current = m_table->currentIndex(); current.isValid())
        m_detail->showRun(m_model->runAt(current.row()));
}

} // namespace jobsmith
