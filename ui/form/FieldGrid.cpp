#include "ui/form/FieldGrid.h"

#include "ui/controls/Label.h"
#include "ui/controls/Theme.h"
#include "ui/form/FieldEditor.h"

#include <QGridLayout>

namespace jobsmith {

FieldGrid::FieldGrid(QList<QWidget *> fields, int mostColumns)
    : m_fields(std::move(fields))
    , m_layout(new QGridLayout(this))
    , m_mostColumns(mostColumns)
{
    m_layout->setContentsMargins({});
    m_layout->setHorizontalSpacing(2 * spacing);
    m_layout->setVerticalSpacing(0);
    for (QWidget *field : std::as_const(m_fields)) {
        field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        auto *remark = new QVBoxLayout(*m_remarks.insert(field, new QWidget(this)));
        remark->setContentsMargins({});
        if (auto *editor = qobject_cast<FieldEditor *>(field);
            editor && editor->spec().type != FieldSpec::Type::Script) {
            editor->remark().setContentsMargins(0, spacing / 2, 0, 0);
            remark->addWidget(&editor->remark());
            editor->remark().setHidden(!editor->hasProblem());
        }
    }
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
        m_layout->removeWidget(m_remarks[field]);
        field->setHidden(!fields.contains(field));
        m_remarks[field]->setHidden(!fields.contains(field));
    }
    arrange(m_columns);
    for (QWidget *field : fields) {
        field->show();
        m_remarks[field]->show();
    }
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
    for (int row = 0; row < m_layout->rowCount(); ++row)
        m_layout->setRowMinimumHeight(row, 0);
    // Each row of fields has a gap above it, and a row for each one's problem below it.
    for (int i = 0; i < m_fields.size(); ++i) {
        m_layout->removeWidget(m_fields[i]);
        const int span = m_isLastWide && i + 1 == m_fields.size() ? columns - i % columns : 1;
        const int row = i / columns * (columns + 2);
        if (row > 0)
            m_layout->setRowMinimumHeight(row - 1, spacing);
        m_layout->addWidget(m_fields[i], row, i % columns, 1, span);
        m_layout->removeWidget(m_remarks[m_fields[i]]);
        m_layout->addWidget(m_remarks[m_fields[i]], row + 1 + i % columns, 0, 1, columns);
    }
    for (int column = 0; column < m_mostColumns; ++column)
        m_layout->setColumnStretch(column, column < columns ? 1 : 0);
}

} // namespace jobsmith
