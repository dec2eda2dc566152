#pragma once

#include <QHash>
#include <QWidget>

class QGridLayout;

namespace jobsmith {

/// Lays fields out in columns, and in fewer as it narrows. Their problems take its whole width.
class FieldGrid : public QWidget
{
public:
    explicit FieldGrid(QList<QWidget *> fields, int mostColumns = 3);

    /// Its last field takes the rest of its row.
    void widenLast();
    /// Hides its other fields, and closes the gaps.
    void showOnly(const QList<QWidget *> &fields);

    /// The width of one column, or the grid could never become narrow enough to rearrange itself.
    QSize minimumSizeHint() const override;

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    int columnWidth() const;
    void arrange(int columns);

    QList<QWidget *> m_fields;
    QHash<QWidget *, QWidget *> m_remarks; ///< By their field.
    QGridLayout *m_layout;
    int m_mostColumns;
    int m_columns = 0;
    bool m_isLastWide = false;
};

} // namespace jobsmith
