#include "ui/editor/UsageBars.h"

#include "ui/controls/Label.h"

#include <QPainter>
#include <QPainterPath>

#include <cmath>

namespace jobsmith {
namespace {

// In lines of text.
constexpr int nameWidth = 4;
constexpr int trackWidth = 6;

} // namespace

UsageBars::UsageBars()
{
    setAccessibleName(tr("Totals"));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.88);
    setFont(small);
}

void UsageBars::showUsage(const Fit &fit, const std::optional<Queue> &queue)
{
    m_demand = fit.demand;
    m_fitsNow = fit.verdict == Verdict::FitsNow;
    m_queue = queue;
    QString words = tr("This job: %1.").arg(m_demand.describe());
    if (queue)
        words +=
            tr(" In use: %1. In all: %2.").arg(queue->used.describe(), queue->total.describe());
    setAccessibleDescription(words);
    setToolTip(asToolTip(words));
    updateGeometry();
    update();
}

QString UsageBars::figures(Resource resource) const
{
    const bool isMemory = resource == Resource::Memory;
    const auto amount = [&](const Resources &all) {
        const double value = all[resource] / (isMemory ? 1024 : 1);
        return amountText(value >= 10 ? std::round(value) : value);
    };
    const QString needed = isMemory ? tr("%1 GB").arg(amount(m_demand)) : amount(m_demand);
    if (!m_queue)
        return tr("%1 needed").arg(needed);
    return tr("%1 needed, %2 of %3 used")
        .arg(needed, amount(m_queue->used), amount(m_queue->total));
}

int UsageBars::figuresWidth() const
{
    int width = 0;
    for (const Resource resource : allResources)
        width = std::max(width, fontMetrics().horizontalAdvance(figures(resource)));
    return std::min(width, 18 * fontMetrics().height());
}

QSize UsageBars::sizeHint() const
{
    const int line = fontMetrics().height();
    return {(nameWidth + trackWidth) * line + spacing + figuresWidth(), 3 * line};
}

void UsageBars::drawBar(QPainter &painter, const QRectF &track, Resource resource) const
{
    QPainterPath outline;
    outline.addRoundedRect(track, track.height() / 2, track.height() / 2);
    painter.fillPath(outline, colorOf(Tone::Border));
    if (!m_queue)
        return;
    const double demand = m_demand[resource];
    const double used = m_queue->used[resource];
    const double total = m_queue->total[resource];
    const double scale = track.width() / std::max({total, demand + used, 1.0});
    const auto fill = [&](double from, double amount, const QColor &color) {
        QPainterPath part;
        part.addRect(track.left() + from * scale, track.top(), amount * scale, track.height());
        painter.fillPath(part & outline, color);
    };
    const Tone whenShort = demand > total ? Tone::Error : Tone::Warning;
    // A job can fit all the same: on this computer, tasks take turns on the cores.
    const bool isShort = demand + used > total && !m_fitsNow;
    fill(0, demand, colorOf(isShort ? whenShort : Tone::Accent));
    fill(demand, used, tintOf(Tone::Muted, 0.6F));
}

void UsageBars::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(colorOf(Tone::Muted));
    const int line = fontMetrics().height();
    const QStringList names{tr("GPUs"), tr("CPUs"), tr("Memory")};
    for (const Resource resource : allResources) {
        const QRect row(0, int(resource) * line, width(), line);
        painter.drawText(row, Qt::AlignVCenter, names[int(resource)]);
        drawBar(painter,
                QRectF(nameWidth * line, row.top() + 0.3 * line, trackWidth * line, 0.45 * line),
                resource);
        painter.drawText(row.adjusted((nameWidth + trackWidth) * line + spacing, 0, 0, 0),
                         Qt::AlignVCenter, figures(resource));
    }
}

} // namespace jobsmith
