#include "ui/metrics/Chart.h"

#include "core/Tr.h"
#include "ui/controls/FlatStyle.h"
#include "ui/metrics/Axis.h"

#include <QImage>
#include <QPainter>

#include <numeric>

namespace jobsmith {
namespace {

struct Frame
{
    QRectF plot;
    Axis x;
    Axis y;

    QPointF at(double xValue, double yValue) const
    {
        return {plot.left() + x.shareOf(xValue) * plot.width(),
                plot.bottom() - y.shareOf(yValue) * plot.height()};
    }
};

Frame frameOf(const Chart &chart, const QRectF &area, const QFontMetricsF &metrics)
{
    Frame frame{{}, Axis(false), Axis(chart.isLogarithmic)};
    for (const Chart::Curve &curve : chart.curves) {
        for (const Series::Sample &sample : curve.samples) {
            frame.x.include(sample.x);
            frame.y.include(sample.low);
            frame.y.include(sample.high);
        }
    }
    frame.plot = area.adjusted(0, spacing, -2 * spacing, -2 * metrics.height() - spacing / 2.0);
    frame.y.settle(int(frame.plot.height() / (2.5 * metrics.height())), 0.04);
    double widest = 0;
    for (const double tick : frame.y.ticks())
        widest = std::max(widest, metrics.horizontalAdvance(numberText(tick, 6)));
    frame.plot.setLeft(area.left() + widest + 2 * spacing);
    frame.x.settle(int(frame.plot.width() / (6 * metrics.height())), 0.01);
    return frame;
}

void paintAxes(QPainter &painter, const Frame &frame, const QString &xName)
{
    const QRectF &plot = frame.plot;
    const double line = painter.fontMetrics().height();
    for (const double tick : frame.y.ticks()) {
        const double y = std::round(frame.at(0, tick).y()) + 0.5;
        painter.setPen(tintOf(Tone::Border, 0.6F));
        painter.drawLine(QLineF(plot.left(), y, plot.right(), y));
        painter.setPen(colorOf(Tone::Muted));
        painter.drawText(QRectF(plot.left() - spacing, y, 0, 0),
                         Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, numberText(tick, 6));
    }
    painter.setPen(colorOf(Tone::Muted));
    for (const double tick : frame.x.ticks())
        painter.drawText(QRectF(frame.at(tick, 0).x(), plot.bottom() + 2, 0, line),
                         Qt::AlignHCenter | Qt::TextDontClip, numberText(tick, 6));
    painter.drawText(QRectF(plot.left(), plot.bottom() + line + 2, plot.width(), line),
                     Qt::AlignHCenter, xName);
}

/// The range of the values behind each sample.
void paintBand(QPainter &painter, const Frame &frame, const Chart::Curve &curve)
{
    if (std::ranges::none_of(curve.samples,
                             [](const Series::Sample &sample) { return sample.count > 1; }))
        return;
    // Qt hands each translucent bar to other threads, which takes far longer than blending it. So
    // the bars are set into a layer, and that is blended once.
    const QRect area = frame.plot.toAlignedRect();
    const double scale = painter.device()->devicePixelRatio();
    QImage layer(area.size() * scale, QImage::Format_ARGB32_Premultiplied);
    if (layer.isNull())
        return;
    layer.setDevicePixelRatio(scale);
    layer.fill(Qt::transparent);
    QPainter bars(&layer);
    bars.setCompositionMode(QPainter::CompositionMode_Source);
    bars.translate(-area.topLeft());

    QColor faint = curve.color;
    faint.setAlphaF(0.22F);
    const QList<Series::Sample> &samples = curve.samples;
    for (qsizetype index = 0; index < samples.size(); ++index) {
        const Series::Sample &sample = samples[index];
        if (sample.count < 2 || !frame.y.holds(sample.mean()))
            continue;
        const double left = std::midpoint(samples.value(index - 1, sample).x, sample.x);
        const double right = std::midpoint(sample.x, samples.value(index + 1, sample).x);
        bars.fillRect(QRectF(frame.at(left, sample.high), frame.at(right, sample.low)), faint);
    }
    painter.drawImage(area.topLeft(), layer);
}

void paintCurve(QPainter &painter, const Frame &frame, const Chart::Curve &curve)
{
    const auto isDrawn = [&](qsizetype index) {
        const Series::Sample sample = curve.samples.value(index);
        return sample.count > 0 && frame.y.holds(sample.mean());
    };
    // One path with many sharp turns would take far longer to draw than its segments.
    QList<QLineF> segments;
    QList<QLineF> crosses;
    QList<QPointF> dots;
    for (qsizetype index = 0; index < curve.samples.size(); ++index) {
        const Series::Sample &sample = curve.samples[index];
        if (const QPointF top(frame.at(sample.x, 0).x(), frame.plot.top()); sample.hasNonFinite)
            crosses << QLineF(top + QPointF(-3, -3), top + QPointF(3, 3))
                    << QLineF(top + QPointF(-3, 3), top + QPointF(3, -3));
        if (!isDrawn(index))
            continue;
        const QPointF point = frame.at(sample.x, sample.mean());

        if (isDrawn(index + 1))
            segments << QLineF(
                point, frame.at(curve.samples[index + 1].x, curve.samples[index + 1].mean()));
        if (curve.samples.size() <= 30 || (!isDrawn(index - 1) && !isDrawn(index + 1)))
            dots << point;
    }
    painter.setPen(QPen(curve.color, curve.samples.size() * 2 > Chart::samplesOfACurve ? 1 : 1.8));
    painter.drawLines(segments);
    painter.drawLines(crosses);
    painter.setPen(QPen(curve.color, 5, Qt::SolidLine, Qt::RoundCap));
    painter.drawPoints(dots.constData(), int(dots.size()));
}

void paintKey(QPainter &painter, const QRectF &row, const QColor &color, const QString &text)
{
    painter.setPen(QPen(color, 8, Qt::SolidLine, Qt::RoundCap));
    painter.drawPoint(QPointF(row.left() + 4, row.center().y()));
    painter.setPen(colorOf(Tone::Text));
    const QRectF words = row.adjusted(2 * spacing, 0, 0, 0);
    painter.drawText(
        words, Qt::AlignVCenter | Qt::TextSingleLine,
        painter.fontMetrics().elidedText(text, Qt::ElideMiddle, int(words.width()) + 1));
}

void paintReadout(QPainter &painter, const Frame &frame, const Chart &chart, double x)
{
    QStringList lines;
    int widest = 0;
    for (const Chart::Curve &curve : chart.curves) {
        const Series::Sample near =
            *std::ranges::min_element(curve.samples, {}, [&](const Series::Sample &sample) {
                return std::abs(frame.at(sample.x, 0).x() - x);
            });
        lines << Tr::tr("%1 at %2")
                     .arg(near.count > 0 ? numberText(near.mean(), 5) : Tr::tr("not finite"),
                          numberText(near.x, 6));
        widest = std::max(widest, painter.fontMetrics().horizontalAdvance(lines.last()));
    }
    painter.setPen(colorOf(Tone::Muted));
    painter.drawLine(QLineF(x, frame.plot.top(), x, frame.plot.bottom()));
    const double line = painter.fontMetrics().height();
    QRectF box(x + spacing, frame.plot.top(), widest + 4 * spacing,
               line * double(lines.size()) + spacing);
    if (x > frame.plot.center().x())
        box.moveRight(x - spacing);
    drawBox(painter, box.toRect(), colorOf(Tone::Surface), colorOf(Tone::Border));
    for (qsizetype index = 0; index < lines.size(); ++index)
        paintKey(painter,
                 {box.left() + spacing, box.top() + spacing / 2.0 + line * double(index),
                  box.width() - spacing, line},
                 chart.curves[index].color, lines[index]);
}

} // namespace

void Chart::paint(QPainter &painter, const QRectF &area,
                  const std::optional<QPointF> &pointer) const
{
    painter.setRenderHint(QPainter::Antialiasing);
    const Frame frame = frameOf(*this, area, QFontMetricsF(painter.font()));
    const bool hasGaps = std::ranges::any_of(curves, [](const Curve &curve) {
        return std::ranges::any_of(curve.samples, &Series::Sample::hasNonFinite);
    });
    paintAxes(painter, frame, hasGaps ? Tr::tr("%1 (× marks NaN or infinity)").arg(xName) : xName);
    for (const Curve &curve : curves)
        paintBand(painter, frame, curve);
    for (const Curve &curve : curves)
        paintCurve(painter, frame, curve);
    if (pointer && frame.plot.contains(*pointer))
        paintReadout(painter, frame, *this, pointer->x());
}

QImage Chart::toImage() const
{
    constexpr int scale = 2;
    constexpr QRectF area(2 * spacing, 5 * spacing, 768, 400);
    const int line = QFontMetrics(QFont()).height() + 2;
    QImage image(scale * QSize(800, int(area.bottom()) + line * int(curves.size()) + 2 * spacing),
                 QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    image.fill(colorOf(Tone::Surface));
    QPainter painter(&image);
    painter.setPen(colorOf(Tone::Text));
    painter.drawText(QRectF(area.left(), 0, area.width(), area.top()), Qt::AlignCenter, metric);
    paint(painter, area);
    for (qsizetype index = 0; index < curves.size(); ++index)
        paintKey(painter,
                 {area.left(), area.bottom() + double(line * index), area.width(), double(line)},
                 curves[index].color, curves[index].label);
    return image;
}

} // namespace jobsmith
