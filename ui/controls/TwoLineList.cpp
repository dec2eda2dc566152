#include "ui/controls/TwoLineList.h"

#include "ui/controls/FlatStyle.h"
#include "ui/controls/Label.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace jobsmith {
namespace {

class TwoLineDelegate : public QStyledItemDelegate
{
public:
    TwoLineDelegate(const QList<TwoLineList::Row> &rows, QObject *parent)
        : QStyledItemDelegate(parent)
        , m_rows(rows)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex & /*index*/) const override
    {
        const int lines = m_rows.value(0).detail.isEmpty() ? 1 : 2;
        return {0, lines * option.fontMetrics.height() + spacing + spacing / 2};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override
    {
        const TwoLineList::Row row = m_rows.value(index.row());
        const bool isSelected = option.state.testFlag(QStyle::State_Selected);
        if (isSelected || option.state.testFlag(QStyle::State_MouseOver))
            drawBox(*painter, option.rect,
                    isSelected ? tintOf(Tone::Accent, 0.16F) : tintOf(Tone::Muted));
        const QFontMetrics &metrics = option.fontMetrics;
        QRect area = option.rect.adjusted(spacing, spacing * 3 / 4, -spacing, -spacing * 3 / 4);
        painter->setPen(colorOf(Tone::Muted));
        painter->drawText(
            area, Qt::AlignBottom,
            metrics.elidedText(row.detail.simplified(), Qt::ElideRight, area.width()));
        painter->drawText(area, Qt::AlignRight, row.badge);
        area.setWidth(area.width()
                      - (row.badge.isEmpty() ? 0 : metrics.horizontalAdvance(row.badge) + spacing));
        painter->setPen(colorOf(Tone::Text));
        painter->drawText(area, Qt::AlignTop,
                          metrics.elidedText(row.title, Qt::ElideMiddle, area.width()));
    }

private:
    const QList<TwoLineList::Row> &m_rows;
};

} // namespace

TwoLineList::TwoLineList(const QString &accessibleName)
{
    setAccessibleName(accessibleName);
    setItemDelegate(new TwoLineDelegate(m_rows, this));
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAttribute(Qt::WA_Hover);
    connect(this, &QListWidget::itemSelectionChanged, this, [this] {
        if (!selectedItems().isEmpty())
            emit pointedAt(valueAt(selectedIndexes().first()));
    });
    connect(this, &QListWidget::clicked, this,
            [this](const QModelIndex &index) { emit rowClicked(valueAt(index)); });
    connect(this, &QListWidget::doubleClicked, this,
            [this](const QModelIndex &index) { emit rowDoubleClicked(valueAt(index)); });
}

void TwoLineList::showRows(const QList<Row> &rows, const QString &whenEmpty)
{
    m_whenEmpty = whenEmpty;
    viewport()->update();
    if (rows == m_rows)
        return;
    const int position = rows.size() == m_rows.size() ? verticalScrollBar()->value() : 0;
    const QSignalBlocker blocker(this);
    clear();
    m_rows = rows;
    for (const Row &row : rows) {
        auto *item = new QListWidgetItem(row.title, this);
        item->setData(Qt::AccessibleDescriptionRole, row.detail);
        item->setToolTip(asToolTip(row.toolTip));
    }
    doItemsLayout();
    verticalScrollBar()->setValue(position);
}

QString TwoLineList::valueAt(const QModelIndex &index) const
{
    const Row row = m_rows.value(index.row());
    return row.value.isEmpty() ? row.title : row.value;
}

void TwoLineList::paintEvent(QPaintEvent *event)
{
    QListWidget::paintEvent(event);
    if (count() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(colorOf(Tone::Muted));
    painter.drawText(
        viewport()->rect().adjusted(2 * jobsmith::spacing, 0, -2 * jobsmith::spacing, 0),
        Qt::AlignCenter | Qt::TextWordWrap, m_whenEmpty);
}

void TwoLineList::keyPressEvent(QKeyEvent *event)
{
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentItem())
        emit rowEntered(valueAt(currentIndex()));
    else
        QListWidget::keyPressEvent(event);
}

} // namespace jobsmith
