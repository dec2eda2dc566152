#include "ui/form/FieldGrid.h"

#include "ui/controls/Theme.h"

#include <QGridLayout>

namespace jobsmith {

FieldGrid::FieldGrid(QList<QWidget *> fields, int mostColumns)
    : m_fields(std::move(fields))
    , m_layout(new QGridLayout(this))
    , m_mostColumns(mostColumns)
{
    m_layout->setContentsMargins({});
    m_layout->setHorizontalSpacing(2 * spacing);
    for (QWidget *field : std::as_const(m_fields))
        field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    arrange(mostColumns);
}

void FieldGrid::widenLast()
{
    m_isLastWide = true;
    arrange(m_columns);
}

void FieldGrid::showOnly(const QList<QWidget *> &fields)
{
    if (fields == m_fields)
        return;
    for (QWidget *field : std::exchange(m_fields, fields)) {
        m_layout->removeWidget(field);
        field->setHidden(!fields.contains(field));
    }
    arrange(m_columns);
    std::ranges::for_each(fields, &QWidget::show);
}

int FieldGrid::columnWidth() const
{
    return std::min(28 / m_mostColumns, 9) * fontMetrics().height();
}

QSize FieldGrid::minimumSizeHint() const
{
    return {columnWidth(), QWidget::minimumSizeHint().height()};
}

void FieldGrid::resizeEvent(QResizeEvent * /*event*/)
{
    const int fitting = std::clamp(width() / columnWidth(), 1, m_mostColumns);
    // Of four fields, one would be left alone in the second row.
    const int columns = m_mostColumns == 4 && fitting == 3 ? 2 : fitting;
    if (columns != m_columns)
        arrange(columns);
}

void FieldGrid::arrange(int columns)
{
    m_columns = columns;
    for (int i = 0; i < m_fields.size(); ++i) {
        m_layout->removeWidget(m_fields[i]);
        const int span = m_isLastWide && i + 1 == m_fields.size() ? columns - i % columns : 1;
        m_layout->addWidget(m_fields[i], i / columns, i % columns, 1, span);
    }
    for (int column = 0; column < m_mostColumns; ++column)
        m_layout->setColumnStretch(column, column < columns ? 1 : 0);
}

} // namespace jobsmith
