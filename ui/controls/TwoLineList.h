#pragma once

#include <QListWidget>

namespace jobsmith {

/// A list whose rows have a title, a muted line below it, and a word or two at the right.
class TwoLineList : public QListWidget
{
    Q_OBJECT

public:
    struct Row
    {
        QString title;
        QString detail = {};
        QString badge = {};
        QString value = {}; ///< What the signals give; by default the title.
        QString toolTip = {};

        bool operator==(const Row &) const = default;
    };

    explicit TwoLineList(const QString &accessibleName);

    /// `whenEmpty` is shown in place of the rows if there are none.
    void showRows(const QList<Row> &rows, const QString &whenEmpty = {});

signals:
    /// By a click or an arrow key.
    void pointedAt(const QString &value);
    void rowClicked(const QString &value);
    void rowDoubleClicked(const QString &value);
    void rowEntered(const QString &value);

protected:
    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    QString valueAt(const QModelIndex &index) const;

    QList<Row> m_rows;
    QString m_whenEmpty;
};

} // namespace jobsmith
