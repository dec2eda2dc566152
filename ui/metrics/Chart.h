#pragma once

#include "analysis/Series.h"

#include <QColor>
#include <QImage>
#include <QRectF>

class QPainter;

namespace jobsmith {

/// The curves of one metric, ready to be drawn on the screen or into an image.
struct Chart
{
    /// No curve needs more, however many values it has.
    static constexpr qsizetype samplesOfACurve = 400;

    struct Curve
    {
        QString label;
        QColor color;
        QList<Series::Sample> samples;
    };

    QString metric;
    QString xName;
    QList<Curve> curves;
    bool isLogarithmic = false;

    /// With `pointer` in it, it also says what the curves have there.
    void paint(QPainter &painter, const QRectF &area,
               const std::optional<QPointF> &pointer = {}) const;
    /// With a title and a legend.
    QImage toImage() const;
};

} // namespace jobsmith
