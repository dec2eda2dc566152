#include "ui/targets/OwnSkusCard.h"

#include "ui/controls/Label.h"
#include "ui/controls/Table.h"
#include "ui/targets/SkuDialog.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPushButton>

namespace jobsmith {

OwnSkusCard::OwnSkusCard(Workspace &workspace)
    : m_workspace(workspace)
    , m_table(new Table(tr("Your own SKUs"), {tr("Name"), tr("Size")}))
{
    auto *add = new QPushButton(tr("Add SKU"));
    auto *edit = new QPushButton(tr("Edit SKU"));
    auto *remove = new QPushButton(tr("Remove SKU"));
    m_needingSku = {m_table, edit, remove};
    m_table->setFrameShape(QFrame::NoFrame);

    QVBoxLayout *layout = makeLayout();
    layout->addWidget(Label::heading(tr("Your own SKUs")));
    layout->addWidget(Label::paragraph(
        tr("The form offers these for this computer, and for a cluster that has never answered.")));
    layout->addWidget(m_table);
    auto *buttons = new QHBoxLayout;
    layout->addLayout(buttons);
    buttons->addWidget(add);
    buttons->addStretch();
    buttons->addWidget(edit);
    buttons->addWidget(remove);

    const auto editCurrent = [this] { (new SkuDialog(m_workspace, current(), this))->open(); };
    connect(add, &QPushButton::clicked, this,
            [this] { (new SkuDialog(m_workspace, {{}, followingGpus(1)}, this))->open(); });
    connect(edit, &QPushButton::clicked, this, editCurrent);
    connect(m_table, &QTreeWidget::itemDoubleClicked, this, editCurrent);
    connect(remove, &QPushButton::clicked, this, [this] {
        if (const Result<> removed = m_workspace.removeSku(current().name); !removed)
            emit failed(removed.error());
    });
    connect(&workspace, &Workspace::changed, this, &OwnSkusCard::showSkus);
    showSkus();
}

Sku OwnSkusCard::current() const
{
    return m_workspace.ownSkus().value(m_table->currentIndex().row());
}

void OwnSkusCard::showSkus()
{
    QList<Table::Row> rows;
    for (const Sku &sku : m_workspace.ownSkus())
        rows.append({{sku.name, sku.size.describe()}});
    m_table->showRows(rows);
    if (!m_table->currentItem())
        m_table->setCurrentItem(m_table->topLevelItem(0));
    m_table->setFixedHeight(m_table->header()->sizeHint().height()
                            + int(std::min<qsizetype>(rows.size(), 8)) * m_table->sizeHintForRow(0)
                            + 2);
    for (QWidget *widget : std::as_const(m_needingSku))
        widget->setHidden(rows.isEmpty());
}

} // namespace jobsmith
