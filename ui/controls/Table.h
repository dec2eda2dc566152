#pragma once

#include <QTreeWidget>

namespace jobsmith {

/// A small table of plain text.
class Table : public QTreeWidget
{
public:
    struct Row
    {
        QStringList cells;
        QIcon icon = {};
    };

    Table(const QString &accessibleName, const QStringList &headings);

    /// Keeps the current row and the scroll position.
    void showRows(const QList<Row> &rows);
};

} // namespace jobsmith
