#include "ui/logs/LogView.h"

#include "ui/logs/LogStyle.h"

#include <QAccessibleWidget>
#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QScrollBar>

namespace jobsmith {

using namespace std::chrono_literals;

namespace {

constexpr int margin = spacing / 2;
constexpr int scrollSteps = 1'000'000;
constexpr qint64 mostBytesCopied = 4 << 20;

/// Near enough to its offset for a scroll bar.
qint64 offsetOf(LogPlace place)
{
    return place.line + place.column;
}

class AccessibleLog : public QAccessibleWidget
{
public:
    explicit AccessibleLog(LogView *view)
        : QAccessibleWidget(view, QAccessible::Terminal)
    {
    }

    QString text(QAccessible::Text part) const override
    {
        return part == QAccessible::Value ? static_cast<LogView *>(widget())->visibleText()
                                          : QAccessibleWidget::text(part);
    }

    static QAccessibleInterface *make(const QString & /*className*/, QObject *object)
    {
        auto *view = qobject_cast<LogView *>(object);
        return view ? new AccessibleLog(view) : nullptr;
    }
};

} // namespace

LogView::LogView()
{
    QAccessible::installFactory(AccessibleLog::make);
    setAccessibleName(tr("Log"));
    setFont(codeFont());
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // Or its coming would wrap all lines anew.
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setCursor(Qt::IBeamCursor);
    connect(verticalScrollBar(), &QScrollBar::actionTriggered, this, &LogView::handleScrollBar);
    m_timer.setInterval(100ms);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        if (isVisible())
            catchUp();
    });
}

void LogView::showLog(const LogSpan &span, bool isGrowing)
{
    if (span != log()) {
        m_rows.open(span);
        m_mark.reset();
        m_anchor = m_caret = {};
        setFollowing(true);
    }
    catchUp();
    if (isGrowing)
        m_timer.start();
    else
        m_timer.stop();
}

void LogView::setPlaceholder(const QString &text)
{
    if (std::exchange(m_placeholder, text) != text)
        viewport()->update();
}

QString LogView::visibleText()
{
    const QList<LogPlace> rows = rowsInView();
    if (rows.isEmpty())
        return {};
    const qint64 next = m_rows.lineAt(rows.last().line).next;
    const bool endsLine = m_rows.file().read(next - 1, next) == "\n";
    return m_rows
        .textBetween(m_top, {rows.last().line, m_rows.endOf(rows.last())},
                     std::numeric_limits<qint64>::max())
        ->append(endsLine ? u"\n" : u"");
}

void LogView::setFollowing(bool follows)
{
    if (std::exchange(m_isFollowing, follows) != follows)
        emit followingChanged(follows);
    if (follows)
        scrollTo({}, false);
}

void LogView::markLine(qint64 line, Tone tone)
{
    m_mark = line;
    m_markTone = tone;
    const qsizetype column =
        m_matches.pattern().isEmpty()
            ? 0
            : std::max<qsizetype>(m_rows.lineAt(line).styled.text.indexOf(m_matches), 0);
    const LogPlace row = m_rows.rowOf({line, column});
    setFollowing(false);
    const bool isInView = row >= m_top && row <= m_rows.moved(m_top, rowCount() - 1);
    scrollTo(isInView ? m_top : m_rows.moved(row, -rowCount() / 2), false);
}

qint64 LogView::searchStart(bool passesMark)
{
    if (!m_mark || std::ranges::count(rowsInView(), *m_mark, &LogPlace::line) == 0)
        return m_top.line;
    return passesMark ? m_rows.lineAt(*m_mark).next : *m_mark;
}

void LogView::highlight(const QRegularExpression &matches)
{
    m_matches = matches;
    if (m_markTone != Tone::Error && matches.pattern().isEmpty())
        m_mark.reset();
    viewport()->update();
}

int LogView::rowCount() const
{
    return std::max((viewport()->height() - margin) / fontMetrics().lineSpacing(), 1);
}

QList<LogPlace> LogView::rowsInView()
{
    QList<LogPlace> rows;
    if (m_rows.file().begin() == m_rows.file().end())
        return rows;
    for (LogPlace row = m_top; rows.size() < rowCount() && !rows.endsWith(row);
         row = m_rows.moved(row, 1))
        rows.append(row);
    return rows;
}

std::unique_ptr<QTextLayout> LogView::layoutOf(LogPlace row)
{
    const StyledText line = m_rows.lineAt(row.line).styled;
    const qsizetype end = m_rows.endOf(row);
    auto layout =
        std::make_unique<QTextLayout>(line.text.mid(row.column, end - row.column), font());
    QTextOption option;
    option.setWrapMode(QTextOption::NoWrap);
    option.setTextDirection(Qt::LeftToRight);
    option.setTabStopDistance(8 * QFontMetricsF(font()).horizontalAdvance(u' '));
    layout->setTextOption(option);
    layout->setFormats(formatsOf(line, row.column, end));
    layout->beginLayout();
    layout->createLine();
    layout->endLayout();
    return layout;
}

QList<QTextLayout::FormatRange> LogView::highlightsOf(LogPlace row)
{
    const qsizetype end = m_rows.endOf(row);
    QList<QTextLayout::FormatRange> ranges;
    const auto tint = [&](qsizetype from, qsizetype to, const QColor &color) {
        from = std::max(from, row.column);
        if (from < std::min(to, end))
            ranges
                .emplace_back(QTextLayout::FormatRange{
                    int(from - row.column), int(std::min(to, end) - from), {}})
                .format.setBackground(color);
    };
    if (!m_matches.pattern().isEmpty()) {
        // A match may start in the row before, but a line may have thousands of rows.
        constexpr qsizetype reach = 300;
        const qsizetype start = std::max<qsizetype>(row.column - reach, 0);
        for (const QRegularExpressionMatch &match : m_matches.globalMatch(
                 m_rows.lineAt(row.line).styled.text.mid(start, end + reach - start)))
            tint(start + match.capturedStart(), start + match.capturedEnd(),
                 tintOf(Tone::Warning, 0.35F));
    }
    if (const auto [from, to] = std::minmax(m_anchor, m_caret);
        from.line <= row.line && row.line <= to.line)
        tint(from.line == row.line ? from.column : 0, to.line == row.line ? to.column : end,
             palette().highlight().color());
    return ranges;
}

void LogView::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(viewport());
    const QList<LogPlace> rows = rowsInView();
    painter.setPen(colorOf(rows.isEmpty() ? Tone::Muted : Tone::Text));
    if (rows.isEmpty())
        painter.drawText(viewport()->rect().adjusted(margin, margin, 0, 0), Qt::TextWordWrap,
                         m_placeholder);
    QRect box(0, margin, viewport()->width(), fontMetrics().lineSpacing());
    for (const LogPlace row : rows) {
        if (row.line == m_mark)
            painter.fillRect(box, tintOf(m_markTone, 0.14F));
        layoutOf(row)->draw(&painter, QPoint(margin, box.top()), highlightsOf(row));
        box.translate(0, box.height());
    }
}

void LogView::resizeEvent(QResizeEvent * /*event*/)
{
    const bool showedMark = m_mark && searchStart(false) == m_mark;
    m_rows.setWidth(std::max(
        int((viewport()->width() - 2 * margin) / QFontMetricsF(font()).horizontalAdvance(u'x')),
        10));
    scrollTo(m_rows.rowOf(m_top), false);
    // The diagnosis above it takes its room after the line has been marked.
    if (m_mark && !m_isFollowing && (showedMark || m_markTone == Tone::Error))
        markLine(*m_mark, m_markTone);
}

void LogView::showEvent(QShowEvent * /*event*/)
{
    catchUp();
}

void LogView::catchUp()
{
    const qint64 before = m_rows.file().end();
    if (!m_rows.refresh())
        return;
    if (m_rows.file().end() < before) {
        m_mark.reset();
        m_anchor = m_caret = {};
        return setFollowing(true);
    }
    scrollTo(m_rows.rowOf(m_top), false);
}

void LogView::scrollTo(LogPlace row, bool mayFollow)
{
    m_lastTop = m_rows.moved(m_rows.last(), 1 - rowCount());
    if (mayFollow && std::exchange(m_isFollowing, row >= m_lastTop) != (row >= m_lastTop))
        emit followingChanged(m_isFollowing);
    m_top = m_isFollowing ? m_lastTop : std::clamp(row, m_rows.first(), m_lastTop);

    const auto range = double(offsetOf(m_lastTop) - m_rows.file().begin());
    const auto page = double(m_rows.file().end() - offsetOf(m_lastTop));
    QScrollBar *bar = verticalScrollBar();
    bar->setMaximum(range > 0 ? scrollSteps : 0);
    if (range > 0 && !bar->isSliderDown()) {
        bar->setPageStep(int(std::clamp(page / range, 1e-4, 1e3) * scrollSteps));
        bar->setValue(int(std::min(double(offsetOf(m_top) - m_rows.file().begin()) / range, 1.0)
                          * scrollSteps));
    }
    viewport()->update();
}

void LogView::handleScrollBar(int action)
{
    using enum QAbstractSlider::SliderAction;
    if (action >= SliderSingleStepAdd && action <= SliderPageStepSub) {
        const int rows = action >= SliderPageStepAdd ? std::max(rowCount() - 1, 1) : 1;
        return scrollTo(m_rows.moved(
            m_top, action == SliderSingleStepAdd || action == SliderPageStepAdd ? rows : -rows));
    }
    const double share = double(verticalScrollBar()->sliderPosition()) / scrollSteps;
    const qint64 offset =
        m_rows.file().begin() + qint64(share * double(offsetOf(m_lastTop) - m_rows.file().begin()));
    const qint64 line = m_rows.file().lineStart(offset);
    scrollTo(share >= 1 || verticalScrollBar()->maximum() == 0
                 ? m_lastTop
                 : m_rows.rowOf({line, offset - line}));
}

void LogView::wheelEvent(QWheelEvent *event)
{
    m_wheelAngle -= event->angleDelta().y() * QApplication::wheelScrollLines();
    if (const int rows = m_wheelAngle / QWheelEvent::DefaultDeltasPerStep; rows != 0)
        scrollTo(m_rows.moved(m_top, rows));
    m_wheelAngle %= QWheelEvent::DefaultDeltasPerStep;
}

void LogView::keyPressEvent(QKeyEvent *event)
{
    if (event == QKeySequence::Copy)
        copy();
    else if (event == QKeySequence::SelectAll)
        selectAll();
    else if (event->key() == Qt::Key_Home || event->key() == Qt::Key_End)
        scrollTo(event->key() == Qt::Key_Home ? m_rows.first() : m_lastTop);
    else
        QAbstractScrollArea::keyPressEvent(event);
}

LogPlace LogView::placeAt(QPoint point)
{
    const LogPlace row = m_rows.moved(
        m_top, std::clamp((point.y() - margin) / fontMetrics().lineSpacing(), 0, rowCount()));
    return {row.line, row.column + layoutOf(row)->lineAt(0).xToCursor(point.x() - margin)};
}

void LogView::mousePressEvent(QMouseEvent *event)
{
    if (const LogPlace place = placeAt(event->pos()); event->button() == Qt::LeftButton)
        select(event->modifiers().testFlag(Qt::ShiftModifier) ? m_anchor : place, place);
}

void LogView::mouseMoveEvent(QMouseEvent *event)
{
    if (!event->buttons().testFlag(Qt::LeftButton))
        return;
    setFollowing(false);
    if (const int y = event->pos().y(); y < 0 || y > viewport()->height())
        scrollTo(m_rows.moved(m_top, y < 0 ? -1 : 1), false);
    select(m_anchor, placeAt(event->pos()));
}

void LogView::mouseDoubleClickEvent(QMouseEvent *event)
{
    const LogPlace place = placeAt(event->pos());
    const QString text = m_rows.lineAt(place.line).styled.text;
    const qsizetype end = text.indexOf(u' ', place.column);
    select({place.line, text.left(place.column).lastIndexOf(u' ') + 1},
           {place.line, end < 0 ? text.size() : end});
}

void LogView::contextMenuEvent(QContextMenuEvent *event)
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("&Copy"), this, &LogView::copy)->setEnabled(m_anchor != m_caret);
    menu->addAction(tr("Select &All"), this, &LogView::selectAll);
    menu->popup(event->globalPos());
}

void LogView::select(LogPlace anchor, LogPlace caret)
{
    m_anchor = anchor;
    m_caret = caret;
    viewport()->update();
}

void LogView::selectAll()
{
    select(m_rows.first(), {m_rows.last().line, m_rows.endOf(m_rows.last())});
}

void LogView::copy()
{
    const auto [from, to] = std::minmax(m_anchor, m_caret);
    if (const std::optional<QString> text = m_rows.textBetween(from, to, mostBytesCopied); !text)
        emit copyRefused(tr("Up to %1 can be copied. Save the log instead.")
                             .arg(locale().formattedDataSize(mostBytesCopied, 0)));
    else if (!text->isEmpty())
        QApplication::clipboard()->setText(*text);
}

} // namespace jobsmith
