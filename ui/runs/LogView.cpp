#include "ui/runs/LogView.h"

#include "ui/controls/Theme.h"

#include <QLocale>
#include <QRegularExpression>
#include <QScrollBar>

using namespace std::chrono_literals;

namespace jobsmith {
namespace {

// These keep the window responsive, however much a task prints.
constexpr qint64 mostBytesAtOnce = 256 << 10;
constexpr int mostLines = 10'000;
constexpr qsizetype longestLine = 2000;

/// What a terminal would leave of a line with colours or a progress bar.
QString displayed(QString line)
{
    static const QRegularExpression escapes(uR"(\x1b\[[0-9;?]*[A-Za-z]|\r+$)"_s);
    line.remove(escapes);
    line.remove(0, line.lastIndexOf(u'\r') + 1);
    return line.size() > longestLine ? line.first(longestLine) + u'…' : line;
}

} // namespace

LogView::LogView()
{
    setAccessibleName(tr("Log"));
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setTabChangesFocus(true);
    setLineWrapMode(NoWrap);
    setMaximumBlockCount(mostLines);
    setFont(codeFont());
    m_timer.setInterval(100ms);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        if (isVisible())
            catchUp();
    });
}

void LogView::showLog(const QString &path, bool isGrowing)
{
    if (path != m_reader.path()) {
        m_reader = LogReader(path);
        m_decoder.resetState();
        m_lastLine.clear();
        clear();
    }
    setPlaceholderText(isGrowing ? tr("Nothing has been printed yet.")
                                 : tr("The task printed nothing."));
    catchUp();
    if (isGrowing)
        m_timer.start();
    else
        m_timer.stop();
}

void LogView::resizeEvent(QResizeEvent *event)
{
    QScrollBar *bar = verticalScrollBar();
    const bool isFollowing = bar->value() == bar->maximum();
    QPlainTextEdit::resizeEvent(event);
    if (isFollowing)
        bar->setValue(bar->maximum());
}

void LogView::catchUp()
{
    QString text = m_lastLine;
    if (const qint64 skipped = m_reader.skipToLast(mostBytesAtOnce); skipped > 0)
        text += tr("\n[%1 left out here. The whole log is in %2]\n")
                    .arg(locale().formattedDataSize(skipped), m_reader.path());
    const QByteArray bytes = m_reader.read(mostBytesAtOnce);
    if (bytes.isEmpty())
        return;

    QStringList lines = (text + QString(m_decoder(bytes))).split(u'\n');
    m_lastLine = lines.last().right(2 * longestLine);
    lines = lines.mid(std::max<qsizetype>(lines.size() - mostLines, 0));
    std::ranges::transform(lines, lines.begin(), displayed);

    QScrollBar *bar = verticalScrollBar();
    const bool isFollowing = bar->value() == bar->maximum();
    QTextCursor cursor(document());
    cursor.movePosition(QTextCursor::End);
    cursor.movePosition(QTextCursor::StartOfBlock, QTextCursor::KeepAnchor);
    cursor.insertText(lines.join(u'\n'));
    if (isFollowing)
        bar->setValue(bar->maximum());
}

} // namespace jobsmith
