#pragma once

#include "ui/controls/Theme.h"

#include <QProxyStyle>

namespace jobsmith {

/// Fusion with flat, rounded controls in the theme's colours.
class FlatStyle : public QProxyStyle
{
    Q_OBJECT

public:
    FlatStyle();

    /// Fills a button with the accent colour. A view should have one such button at most.
    static void makePrimary(QWidget *button);
    /// Gives a tool button the accent colour, and no more height than its text needs.
    static void makeLink(QWidget *button);
    /// Draws a text field's outline in the colour of its problem.
    static void setOutline(QWidget *field, Tone tone);

    void drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                       const QWidget *widget) const override;
    void drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                     const QWidget *widget) const override;
    void drawComplexControl(ComplexControl control, const QStyleOptionComplex *option,
                            QPainter *painter, const QWidget *widget) const override;
    QSize sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &size,
                           const QWidget *widget) const override;
    int pixelMetric(PixelMetric metric, const QStyleOption *option,
                    const QWidget *widget) const override;
    int styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                  QStyleHintReturn *data) const override;
    QIcon standardIcon(StandardPixmap which, const QStyleOption *option,
                       const QWidget *widget) const override;
};

/// A rounded box with crisp edges.
void drawBox(QPainter &painter, const QRect &rect, const QColor &fill,
             const QColor &outline = Qt::transparent);
/// Marks the control that has the keyboard's focus.
void drawFocusRing(QPainter &painter, const QRect &rect, Tone tone = Tone::Accent);

} // namespace jobsmith
