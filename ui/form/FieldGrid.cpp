#include "ui/form/FieldGrid.h"

#include "ui/controls/Theme.h"

#include <QGridLayout>

namespace jobsmith {
namespace {

constexpr int mostColumns = 3;

} // namespace

FieldGrid::FieldGrid(QList<QWidget *> fields)
    : m_fields(std::move(fields))
    , m_layout(new QGridLayout(this))
{
    m_layout->setContentsMargins({});
    m_layout->setHorizontalSpacing(2 * spacing);
    for (QWidget *field : std::as_const(m_fields))
        field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    arrange(mostColumns);
}

int FieldGrid::columnWidth() const
{
    return 11 * fontMetrics().height();
}

QSize FieldGrid::minimumSizeHint() const
{
    return {columnWidth(), QWidget::minimumSizeHint().height()};
}

void FieldGrid::resizeEvent(QResizeEvent * /*event*/)
{
    arrange(std::clamp(width() / columnWidth(), 1, mostColumns));
}

void FieldGrid::arrange(int columns)
{
    if (std::exchange(m_columns, columns) == columns)
        return;
    for (int i = 0; i < m_fields.size(); ++i) {
        m_layout->removeWidget(m_fields[i]);
        m_layout->addWidget(m_fields[i], i / columns, i % columns);
    }
    for (int column = 0; column < mostColumns; ++column)
        m_layout->setColumnStretch(column, column < columns ? 1 : 0);
}

} // namespace jobsmith
