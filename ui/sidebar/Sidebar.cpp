#include "ui/sidebar/Sidebar.h"

#include "ui/controls/Card.h"
#include "ui/controls/IconButton.h"
#include "ui/controls/Label.h"
#include "ui/controls/Scroller.h"
#include "ui/sidebar/CostPanel.h"
#include "ui/sidebar/DataPanel.h"
#include "ui/sidebar/InputsPanel.h"
#include "ui/sidebar/ParametersPanel.h"
#include "ui/sidebar/RailButton.h"
#include "ui/sidebar/SecretsPanel.h"
#include "ui/sidebar/SshPanel.h"
#include "ui/sidebar/TensorBoardPanel.h"
#include "ui/sidebar/VariablesPanel.h"

#include <QBoxLayout>
#include <QMenu>
#include <QStackedWidget>

namespace jobsmith {
namespace {

template <typename Kind>
Panel *makePanel(FieldBinder &binder)
{
    return new Kind(binder);
}

} // namespace

Sidebar::Sidebar(FieldBinder &binder)
    : m_binder(binder)
    , m_preferences(binder.context().preferences)
    , m_tabs{{"parameters"_L1, tr("Parameters"), Field::Parameter, makePanel<ParametersPanel>},
             {"inputs"_L1, tr("Inputs"), Field::Input, makePanel<InputsPanel>},
             {"cost"_L1, tr("Cost"), Field::RentedMachine, makePanel<CostPanel>},
             {"secrets"_L1, tr("Secrets"), Field::Secret, makePanel<SecretsPanel>},
             {"variables"_L1, tr("Variables"), {}, makePanel<VariablesPanel>},
             {"data"_L1, tr("Data"), Field::Storages, makePanel<DataPanel>},
             {"ssh"_L1, tr("SSH"), Field::Ssh, makePanel<SshPanel>},
             {"tensorboard"_L1, tr("TensorBoard"), Field::TensorBoard, makePanel<TensorBoardPanel>}}
    , m_title(Label::heading({}))
    , m_pages(new QStackedWidget)
    , m_card(makeCard())
{
    m_tabs.removeIf([&](const Tab &tab) { return tab.field && !binder.specOf(*tab.field); });
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(spacing / 2);
    layout->addWidget(m_card);
    layout->addLayout(makeRail());
    m_card->hide();
    fitTo(0);

    connect(&m_preferences, &Preferences::panelsChanged, this, &Sidebar::showPanels);
    connect(&binder, &FieldBinder::aboutToFollow, this, &Sidebar::showProblems);
    showProblems();
}

QWidget *Sidebar::makeCard()
{
    QToolButton *close = iconButton("grow"_L1, tr("Shrink the panel"));
    connect(close, &QToolButton::clicked, this, &Sidebar::shrink);
    auto *card = new Card;

    QVBoxLayout *layout = card->makeLayout();
    layout->setContentsMargins(spacing + spacing / 2, spacing, spacing, spacing);
    layout->setSpacing(spacing / 2);
    auto *header = new QHBoxLayout;
    layout->addLayout(header);
    header->addWidget(m_title, 1);
    header->addWidget(close);
    layout->addWidget(m_pages, 1);
    return card;
}

QLayout *Sidebar::makeRail()
{
    auto *rail = new QVBoxLayout;
    rail->setSpacing(2);
    for (Tab &tab : m_tabs) {
        rail->addWidget(tab.button = new RailButton(tab.id, tab.title));
        connect(tab.button, &QToolButton::clicked, this, [this, id = tab.id](bool opens) {
            m_preferences.setOpenPanel(opens ? id : u""_s);
        });
    }
    QToolButton *choose = iconButton("more"_L1, tr("Choose panels"));
    connect(choose, &QToolButton::clicked, this, &Sidebar::showPanelMenu);
    rail->addWidget(m_choose = choose, 0, Qt::AlignHCenter);
    rail->addStretch();
    return rail;
}

void Sidebar::fitTo(int viewWidth)
{
    const int line = fontMetrics().height();
    m_card->setFixedWidth(std::clamp(viewWidth / 4, 20 * line, 27 * line));
}

void Sidebar::showEvent(QShowEvent * /*event*/)
{
    showPanels();
}

/// Until the user has chosen, a panel is open only where the form has room to spare.
QString Sidebar::openId() const
{
    const bool isWide = window()->width() >= 84 * fontMetrics().height();
    return m_preferences.openPanel().value_or(isWide ? QString(m_tabs.first().id) : QString());
}

void Sidebar::showPanels()
{
    if (!isVisible())
        return;
    bool isAnyOpen = false;
    for (Tab &tab : m_tabs) {
        const bool isHidden = m_preferences.hiddenPanels().contains(tab.id);
        tab.button->setHidden(isHidden);
        tab.button->setChecked(!isHidden && tab.id == openId());
        if (tab.button->isChecked())
            open(tab);
        isAnyOpen = isAnyOpen || tab.button->isChecked();
    }
    m_card->setVisible(isAnyOpen);
    if (isAnyOpen)
        emit opened();
}

void Sidebar::open(Tab &tab)
{
    if (!tab.page) {
        Panel *panel = tab.make(m_binder);
        connect(panel, &Panel::insertionWanted, this, &Sidebar::insertionWanted);
        connect(panel, &Panel::failed, this, &Sidebar::failed);
        m_pages->addWidget(tab.page = scroller(panel));
    }
    m_title->setText(tab.title);
    m_pages->setCurrentWidget(tab.page);
}

QWidget *Sidebar::reveal(const FieldRef &field)
{
    const FieldSpec *spec = m_binder.specOf(field.field);
    for (const Tab &tab : std::as_const(m_tabs)) {
        if (!spec || spec->section == FieldSpec::Section::Main || !tab.field
            || m_binder.specOf(*tab.field)->section != spec->section)
            continue;
        QStringList hidden = m_preferences.hiddenPanels();
        if (hidden.removeOne(tab.id))
            m_preferences.setHiddenPanels(hidden);
        m_preferences.setOpenPanel(tab.id);
        return m_binder.editorOf(field);
    }
    return nullptr;
}

void Sidebar::showProblems()
{
    for (const Tab &tab : std::as_const(m_tabs))
        tab.button->setProblem(tab.field && tab.field != Field::RentedMachine
                                   ? m_binder.worstIn(m_binder.specOf(*tab.field)->section)
                                   : std::nullopt);
}

void Sidebar::showPanelMenu()
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Tab &tab : std::as_const(m_tabs)) {
        QAction *action = menu->addAction(tab.title, this, [this, id = tab.id](bool isShown) {
            QStringList hidden = m_preferences.hiddenPanels();
            hidden.removeAll(id);
            m_preferences.setHiddenPanels(isShown ? hidden : hidden << id);
        });
        action->setCheckable(true);
        action->setChecked(!tab.button->isHidden());
    }
    menu->popup(m_choose->mapToGlobal(m_choose->rect().bottomLeft()));
}

} // namespace jobsmith
