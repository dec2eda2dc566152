#pragma once

#include "logs/LogRows.h"
#include "ui/controls/Theme.h"

#include <QAbstractScrollArea>
#include <QRegularExpression>
#include <QTextLayout>
#include <QTimer>

namespace jobsmith {

/// A stored log of any size. It reads only the rows that are in view, and follows the log while it
/// is scrolled to the end.
class LogView : public QAbstractScrollArea
{
    Q_OBJECT
    Q_PROPERTY(QString text READ visibleText)

public:
    LogView();

    const LogSpan &log() { return m_rows.file().span(); }
    /// Showing the same log again only catches up with it.
    void showLog(const LogSpan &span, bool isGrowing);
    void setPlaceholder(const QString &text);
    QString visibleText();

    bool isFollowing() const { return m_isFollowing; }
    void setFollowing(bool follows);
    /// Tints the line at that offset, and scrolls to it.
    void markLine(qint64 line, Tone tone);
    /// Where a search goes on from: beside the marked line if that is in view, or else the top.
    qint64 searchStart(bool passesMark);
    void highlight(const QRegularExpression &matches);

signals:
    void followingChanged(bool follows);
    void copyRefused(const QString &reason);

protected:
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void showEvent(QShowEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    int rowCount() const;
    QList<LogPlace> rowsInView();
    std::unique_ptr<QTextLayout> layoutOf(LogPlace row);
    QList<QTextLayout::FormatRange> highlightsOf(LogPlace row);
    LogPlace placeAt(QPoint point);
    void scrollTo(LogPlace row, bool mayFollow = true);
    void handleScrollBar(int action);
    void catchUp();
    void select(LogPlace anchor, LogPlace caret);
    void selectAll();
    void copy();

    LogRows m_rows;
    LogPlace m_top;
    LogPlace m_lastTop; ///< That of the last page.
    LogPlace m_anchor;
    LogPlace m_caret;
    std::optional<qint64> m_mark;
    Tone m_markTone = Tone::Error;
    QRegularExpression m_matches;
    QString m_placeholder;
    bool m_isFollowing = true;
    int m_wheelAngle = 0;
    QTimer m_timer;
};

} // namespace jobsmith
