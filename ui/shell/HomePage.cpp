#include "ui/shell/HomePage.h"

#include "ui/controls/ActionCard.h"
#include "ui/controls/Card.h"
#include "ui/controls/Icons.h"
#include "ui/controls/Label.h"
#include "ui/shell/Actions.h"
#include "ui/targets/TargetBox.h"

#include <QAction>
#include <QBoxLayout>
#include <QFileInfo>
#include <QListWidget>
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

} // namespace

HomePage::HomePage(Workspace &workspace, Preferences &preferences, const Actions &actions)
    : m_target(new TargetBox(workspace, preferences))
    , m_recentFiles(new QListWidget)
    , m_recentFrame(new Card(m_recentFiles))
    , m_noRecentFiles(Label::paragraph(tr("Files that you open or save will be listed here.")))
{
    m_recentFiles->setAccessibleName(tr("Recent files"));
    m_recentFiles->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_recentFiles->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Expanding);

    auto *column = new QWidget;
    column->setMaximumWidth(62 * fontMetrics().height());
    auto *layout = new QVBoxLayout(column);
    layout->setContentsMargins(spacing, 2 * spacing, spacing, 0);
    layout->addWidget(Label::heading(tr("Jobsmith"), 2));
    layout->addWidget(
        Label::paragraph(tr("Write a job in a form or in YAML, check it, run it and follow it.")));
    layout->addSpacing(spacing);
    layout->addLayout(makeHelloWorld(actions));
    auto *starts = new QHBoxLayout;
    layout->addLayout(starts);
    starts->addWidget(
        makeCard(actions.newSingle, "single"_L1, tr("One task that runs your commands.")));
    starts->addWidget(makeCard(actions.newDistributed, "distributed"_L1,
                               tr("A parameter server and two workers.")));
    starts->addWidget(makeCard(actions.showTemplates, "templates"_L1,
                               tr("Ready jobs for PyTorch, TensorFlow and more.")));
    starts->addWidget(
        makeCard(actions.open, "folder"_L1, tr("Choose a job file, or drop one here.")));
    layout->addSpacing(spacing);
    layout->addWidget(Label::heading(tr("Recent files")));
    layout->addWidget(m_noRecentFiles);
    layout->addWidget(m_recentFrame, 100);
    layout->addStretch(1);

    auto *centred = new QHBoxLayout(this);
    centred->setContentsMargins({});
    centred->addWidget(column);

    const auto choose = [this](const QListWidgetItem *item) {
        emit fileChosen(item->data(Qt::UserRole).toString());
    };
    connect(m_recentFiles, &QListWidget::itemClicked, this, choose);
    connect(m_recentFiles, &QListWidget::itemActivated, this, choose);
    // Queued, since a click on one of the rows may be what changed them.
    connect(
        &preferences, &Preferences::recentFilesChanged, this,
        [this, &preferences] { showRecentFiles(preferences.recentFiles()); }, Qt::QueuedConnection);
    showRecentFiles(preferences.recentFiles());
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

void HomePage::showRecentFiles(const QStringList &paths)
{
    m_recentFiles->clear();
    for (const QString &path : paths) {
        const QFileInfo file(path);
        auto *item = new QListWidgetItem(
            icon("file"_L1), tr("%1  —  %2").arg(file.fileName(), file.path()), m_recentFiles);
        item->setData(Qt::UserRole, path);
    }
    m_recentFrame->setMaximumHeight(int(paths.size()) * m_recentFiles->sizeHintForRow(0) + spacing);
    m_recentFrame->setVisible(!paths.isEmpty());
    m_noRecentFiles->setVisible(paths.isEmpty());
}

} // namespace jobsmith
