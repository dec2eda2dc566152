#include "ui/shell/HomePage.h"

#include "core/Background.h"
#include "ui/controls/ActionCard.h"
#include "ui/controls/Card.h"
#include "ui/controls/Icons.h"
#include "ui/controls/Label.h"
#include "ui/controls/TwoLineList.h"
#include "ui/runs/RunPresentation.h"
#include "ui/shell/Actions.h"
#include "ui/targets/TargetBox.h"
#include "workflows/Discovery.h"

#include <QAction>
#include <QBoxLayout>
#include <QDir>
#include <QFileInfo>
#include <QPushButton>

namespace jobsmith {
namespace {

ActionCard *makeCard(QAction *action, QLatin1StringView iconName, const QString &description,
                     ActionCard::Rank rank = ActionCard::Rank::Plain)
{
    auto *card = new ActionCard(iconName, action->iconText(), description, rank);
    QObject::connect(card, &ActionCard::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::enabledChanged, card, &QWidget::setEnabled);
    return card;
}

QString shortFolderOf(const QString &path)
{
    const QString folder = QFileInfo(path).path();
    const QString home = QDir::homePath();
    return (folder + u'/').startsWith(home + u'/') ? u'~' + folder.sliced(home.size()) : folder;
}

} // namespace

HomePage::HomePage(Workspace &workspace, Preferences &preferences, const Actions &actions)
    : m_workspace(workspace)
    , m_preferences(preferences)
    , m_target(new TargetBox(workspace, preferences))
    , m_runList(new TwoLineList(tr("Latest runs")))
    , m_fileList(new TwoLineList(tr("Recent files")))
    , m_clusterList(new TwoLineList(tr("Clusters found")))
{
    auto *column = new QWidget;
    column->setMaximumWidth(72 * fontMetrics().height());
    auto *layout = new QVBoxLayout(column);
    layout->setContentsMargins(spacing, spacing, spacing, 0);
    layout->addWidget(Label::heading(tr("Jobsmith"), Label::Level::Page));
    layout->addWidget(Label::paragraph(
        tr("Send your code to a cluster or run it here, follow it, and get its results back.")));
    layout->addSpacing(spacing);
    layout->addLayout(makeHelloWorld(actions));
    auto *starts = new QHBoxLayout;
    layout->addLayout(starts);
    starts->addWidget(
        makeCard(actions.newFromFolder, "parameters"_L1, tr("Your script, with its options.")));
    starts->addWidget(
        makeCard(actions.newSingle, "single"_L1, tr("One task that runs your commands.")));
    starts->addWidget(makeCard(actions.newDistributed, "distributed"_L1,
                               tr("Several tasks that train together.")));
    starts->addWidget(makeCard(actions.showTemplates, "templates"_L1,
                               tr("Ready jobs for PyTorch, TensorFlow and more.")));
    starts->addWidget(
        makeCard(actions.open, "folder"_L1, tr("Choose a job file, or drop one here.")));
    layout->addSpacing(spacing);
    layout->addLayout(makeLists(), 1);

    auto *centred = new QHBoxLayout(this);
    centred->setContentsMargins({});
    centred->addWidget(column);

    // Queued, since a click on one of the rows may be what changed them.
    connect(&preferences, &Preferences::recentFilesChanged, this, &HomePage::showFiles,
            Qt::QueuedConnection);
    connect(&workspace, &Workspace::changed, this, &HomePage::showClusters, Qt::QueuedConnection);
    showFiles();
    showRuns();
    showClusters();
    connect(&preferences, &Preferences::targetChanged, this,
            [this, &preferences] { m_target->choose(preferences.target()); });
}

Target &HomePage::target() const
{
    return m_target->target();
}

QLayout *HomePage::makeHelloWorld(const Actions &actions)
{
    ActionCard *card = makeCard(actions.helloWorld, "play"_L1, {}, ActionCard::Rank::Primary);
    setFocusProxy(card);
    const auto describe = [this, card] {
        card->setDescription(
            tr("Runs the template \"%1\", a small training job, and shows its log. Target: %2.")
                .arg(target().helloWorldTemplate(), target().displayName()));
    };
    connect(m_target, &TargetBox::targetChanged, this, describe);
    describe();
    auto *addCluster = new QPushButton(actions.addCluster->iconText());
    connect(addCluster, &QPushButton::clicked, actions.addCluster, &QAction::trigger);

    auto *choice = new QHBoxLayout;
    choice->addWidget(new Label(tr("Target"), Tone::Muted));
    choice->addWidget(m_target);
    choice->addWidget(addCluster);
    choice->addStretch();
    auto *layout = new QVBoxLayout;
    layout->addLayout(choice);
    layout->addWidget(card);
    return layout;
}

QLayout *HomePage::makeLists()
{
    auto *lists = new QHBoxLayout;
    const auto add = [&](TwoLineList *list, const QString &heading,
                         const std::function<void(const QString &)> &choose) {
        auto *column = new QWidget;
        auto *layout = new QVBoxLayout(column);
        layout->setContentsMargins({});
        layout->addWidget(Label::heading(heading));
        layout->addWidget(new Card(list), 1);
        lists->addWidget(column, 1);
        for (const auto signal : {&TwoLineList::rowClicked, &TwoLineList::rowEntered})
            connect(list, signal, this, choose);
        return column;
    };
    add(m_runList, tr("Your runs"), [this](const QString &id) { emit runChosen(id); });
    add(m_fileList, tr("Job files"), [this](const QString &path) { emit fileChosen(path); });
    m_clusterColumn =
        add(m_clusterList, tr("Add one of your clusters"), [this](const QString &index) {
            emit clusterChosen(m_foundClusters.value(index.toInt()));
        });
    return lists;
}

void HomePage::discover()
{
    const auto look = [](const IsCancelled &) {
        return std::pair(discoverClusters(QDir::home().filePath(u".ssh/config"_s)),
                         discoverJobFiles(QDir::currentPath()));
    };
    inBackground(this, look, [this](const std::pair<QList<TargetProfile>, QStringList> &found) {
        std::tie(m_foundClusters, m_foundFiles) = found;
        showClusters();
        showFiles();
    });
}

void HomePage::showFiles()
{
    const QStringList recent = m_preferences.recentFiles();
    QStringList paths = recent + m_foundFiles;
    paths.removeDuplicates();
    QList<TwoLineList::Row> rows;
    for (const QString &path : std::as_const(paths))
        rows.append({QFileInfo(path).fileName(), shortFolderOf(path),
                     recent.contains(path) ? QString() : tr("in this folder"), path, path});
    m_fileList->showRows(rows, tr("Files that you open or save are listed here."));
}

void HomePage::showClusters()
{
    QList<TwoLineList::Row> rows;
    for (const TargetProfile &profile : std::as_const(m_foundClusters))
        rows.append({profile.name,
                     profile.kind == "slurm"_L1 ? tr("An ssh host, if it has Slurm")
                                                : tr("A context of your kubeconfig"),
                     {},
                     QString::number(rows.size())});
    m_clusterList->showRows(rows);
    m_clusterColumn->setHidden(rows.isEmpty() || !m_workspace.clusters().isEmpty());
}

void HomePage::mergeRuns(const QList<Run> &runs)
{
    constexpr qsizetype mostRuns = 8;
    QList<Run> all = runs;
    for (const Run &known : std::as_const(m_runs)) {
        if (std::ranges::count(runs, known.id, &Run::id) == 0)
            all << known;
    }
    all.removeIf(std::mem_fn(&Run::isForeign));
    std::ranges::sort(all, std::greater(), [](const Run &run) {
        return std::tuple(run.state == RunState::Running, !run.isFinished(), run.submitted);
    });
    m_runs = all.mid(0, mostRuns);
    showRuns();
}

void HomePage::removeRuns(const QStringList &ids)
{
    m_runs.removeIf([&](const Run &run) { return ids.contains(run.id); });
    showRuns();
}

void HomePage::showRuns()
{
    QList<TwoLineList::Row> rows;
    for (const Run &run : std::as_const(m_runs))
        rows.append({run.name,
                     u"%1 · %2"_s.arg(run.targetLabel(),
                                      run.submitted.toLocalTime().toString(u"yyyy-MM-dd HH:mm")),
                     stateLabel(run.state), run.id});
    m_runList->showRows(rows, tr("Jobs that you submit are listed here."));
}

} // namespace jobsmith
