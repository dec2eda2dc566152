#include "ui/controls/Table.h"

#include "ui/controls/Label.h"

namespace jobsmith {

Table::Table(const QString &accessibleName, const QStringList &headings)
{
    setAccessibleName(accessibleName);
    setHeaderLabels(headings);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
}

void Table::showRows(const QList<Row> &rows)
{
    while (topLevelItemCount() > rows.size())
        delete topLevelItem(topLevelItemCount() - 1);
    for (int row = 0; row < rows.size(); ++row) {
        QTreeWidgetItem *item =
            row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
        item->setIcon(0, rows[row].icon);
        for (int column = 0; column < columnCount(); ++column) {
            const QString text = rows[row].cells.value(column).simplified().left(2000);
            item->setText(column, text);
            item->setToolTip(column, asToolTip(text));
        }
    }
    for (int column = 0; column + 1 < columnCount(); ++column) {
        resizeColumnToContents(column);
        setColumnWidth(column,
                       std::min(columnWidth(column) + spacing, 14 * fontMetrics().height()));
    }
}

} // namespace jobsmith
