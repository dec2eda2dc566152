#include "ui/targets/TargetsPage.h"

#include "ui/controls/Banner.h"
#include "ui/controls/FlatStyle.h"
#include "ui/controls/Label.h"
#include "ui/controls/Scroller.h"
#include "ui/shell/Actions.h"
#include "ui/shell/Prompts.h"
#include "ui/targets/OwnSkusCard.h"
#include "ui/targets/StorageDialog.h"
#include "ui/targets/TargetCard.h"
#include "ui/targets/TargetDialog.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>

namespace jobsmith {

TargetsPage::TargetsPage(Workspace &workspace, Preferences &preferences, Prompts &prompts,
                         const Actions &actions)
    : m_workspace(workspace)
    , m_preferences(preferences)
    , m_prompts(prompts)
    , m_problem(new Banner(tr("Targets problem")))
    , m_list(new QVBoxLayout)
{
    auto *add = new QPushButton(actions.addCluster->iconText());
    FlatStyle::makePrimary(add);
    setFocusProxy(add);
    auto *ownSkus = new OwnSkusCard(workspace);

    auto *cards = new QWidget;
    auto *column = new QVBoxLayout(cards);
    column->setContentsMargins({});
    column->addLayout(m_list);
    column->addWidget(ownSkus);
    column->addStretch(1);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    auto *header = new QHBoxLayout;
    layout->addLayout(header);
    header->addWidget(Label::heading(tr("Targets"), Label::Level::Page));
    header->addStretch();
    header->addWidget(add);
    layout->addWidget(m_problem);
    layout->addWidget(scroller(cards), 1);

    connect(add, &QPushButton::clicked, actions.addCluster, &QAction::trigger);
    connect(ownSkus, &OwnSkusCard::failed, this,
            [this](const Error &error) { m_problem->say(Tone::Error, error.message); });
    connect(&workspace, &Workspace::changed, this, &TargetsPage::showTargets);
    showTargets();
}

void TargetsPage::showTargets()
{
    if (m_workspace.problem())
        m_problem->say(Tone::Error, m_workspace.problem()->message);
    else
        m_problem->hide();
    QList<TargetCard *> old = std::exchange(m_cards, {});
    for (Target *target : m_workspace.targets()) {
        const auto same =
            std::ranges::find(old, target, [](const TargetCard *card) { return &card->target(); });
        m_cards.append(same == old.end() ? makeCard(*target) : old.takeAt(same - old.begin()));
        m_list->removeWidget(m_cards.last());
        m_list->addWidget(m_cards.last());
    }
    for (TargetCard *card : std::as_const(old)) {
        card->hide();
        card->deleteLater();
    }
}

TargetCard *TargetsPage::makeCard(Target &target)
{
    Cluster *cluster = m_workspace.cluster(target.id()).value_or(nullptr);
    auto *card = new TargetCard(target, cluster);
    connect(card, &TargetCard::helloWorldWanted, this,
            [this, &target] { emit helloWorldWanted(&target); });
    if (cluster) {
        connect(card, &TargetCard::editWanted, this,
                [this, cluster] { editCluster(cluster->profile()); });
        connect(card, &TargetCard::storageWanted, this, [this, cluster] {
            (new StorageDialog(m_workspace, cluster->profile(), m_prompts, this))->open();
        });
        // Queued, since saving replaces the card.
        connect(
            card, &TargetCard::changeWanted, this,
            [this](const TargetProfile &profile) {
                if (!m_workspace.saveCluster(profile))
                    editCluster(profile); // Saving there says why.
            },
            Qt::QueuedConnection);
        connect(card, &TargetCard::removalWanted, this,
                [this, cluster] { removeCluster(*cluster); });
    }
    return card;
}

void TargetsPage::editCluster(const TargetProfile &profile)
{
    auto *dialog = new TargetDialog(m_workspace, profile, m_prompts, this);
    connect(dialog, &TargetDialog::saved, this,
            [this, isNew = profile.key.isEmpty()](Cluster *cluster) {
                if (!isNew)
                    return;
                m_preferences.setTarget(cluster->id());
                m_cards.at(m_workspace.targets().indexOf(cluster))->signIn();
            });
    dialog->open();
}

void TargetsPage::removeCluster(Cluster &cluster)
{
    const QString question =
        tr("Remove %1? Jobsmith forgets its sign-in and its jobs' secrets. The jobs go on "
           "running, and stay in the list.")
            .arg(cluster.displayName());
    m_prompts.confirm(this, question, tr("Remove"), [this, &cluster] {
        m_workspace.removeCluster(cluster, this, [this](const Result<> &removed) {
            if (!removed)
                m_problem->say(Tone::Error, removed.error().message);
        });
    });
}

} // namespace jobsmith
