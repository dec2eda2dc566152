#include "ui/sidebar/RailButton.h"

#include "ui/controls/FlatStyle.h"
#include "ui/controls/Icons.h"

#include <QPainter>

namespace jobsmith {

RailButton::RailButton(QLatin1StringView iconName, const QString &caption)
{
    setIcon(jobsmith::icon(iconName));
    setText(caption);
    setCheckable(true);
    setSizePolicy(QSizePolicy::Minimum, QSizePolicy::Maximum);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    setFont(small);
}

void RailButton::setProblem(std::optional<Severity> severity)
{
    if (std::exchange(m_problem, severity) != severity)
        update();
}

QSize RailButton::sizeHint() const
{
    return {fontMetrics().horizontalAdvance(text()) + spacing,
            3 * fontMetrics().height() + spacing};
}

QSize RailButton::minimumSizeHint() const
{
    return {sizeHint().width(), fontMetrics().height() + spacing};
}

void RailButton::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    if (isChecked() || underMouse())
        drawBox(painter, rect(),
                isChecked() ? tintOf(Tone::Accent, 0.18F) : tintOf(Tone::Muted, 0.16F));
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange))
        drawFocusRing(painter, rect());

    // In a low window, only the caption is left.
    const int line = fontMetrics().height();
    const int side = height() >= line * 5 / 2 + spacing / 2 ? line * 3 / 2 : 0;
    const int top = (height() - side - line) / 2;
    icon().paint(&painter, QRect((width() - side) / 2, top, side, side), Qt::AlignCenter,
                 QIcon::Normal, isChecked() ? QIcon::On : QIcon::Off);
    painter.setPen(
        colorOf(m_problem ? toneOf(*m_problem) : (isChecked() ? Tone::Accent : Tone::Muted)));
    painter.drawText(QRect(0, top + side, width(), line), Qt::AlignCenter, text());
    if (m_problem && side > 0)
        signOf(toneOf(*m_problem))
            .paint(&painter, QRect((width() + side) / 2, top - 2, line, line));
}

} // namespace jobsmith
