#include "ui/controls/FlatStyle.h"

#include "ui/controls/Icons.h"

#include <QPainter>
#include <QStyleOption>
#include <QWidget>

namespace jobsmith {
namespace {

constexpr const char *primaryProperty = "isPrimary";
constexpr const char *linkProperty = "isLink";
constexpr const char *outlineProperty = "outlineTone";

bool has(const QStyleOption *option, QStyle::State state)
{
    return option->state.testFlags(state);
}

bool isPrimary(const QStyleOption *option, const QWidget *widget)
{
    return widget && widget->property(primaryProperty).toBool()
           && has(option, QStyle::State_Enabled);
}

bool isLink(const QWidget *widget)
{
    return widget && widget->property(linkProperty).toBool();
}

/// How much a control stands out under the mouse.
float emphasis(const QStyleOption *option)
{
    if (has(option, QStyle::State_Sunken))
        return 0.16F;
    return has(option, QStyle::State_MouseOver | QStyle::State_Enabled) ? 0.08F : 0;
}

void drawButton(const QStyleOption *option, QPainter &painter, const QWidget *widget)
{
    if (isPrimary(option, widget))
        drawBox(painter, option->rect, tintOf(Tone::Accent, 1 - emphasis(option)));
    else
        drawBox(painter, option->rect, tintOf(Tone::Muted, emphasis(option)),
                colorOf(Tone::Border));
    if (!has(option, QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange))
        return;
    if (isPrimary(option, widget))
        drawFocusRing(painter, option->rect.adjusted(2, 2, -2, -2), Tone::OnAccent);
    else
        drawFocusRing(painter, option->rect);
}

void drawCheckBox(const QStyleOption *option, QPainter &painter)
{
    const bool isOn = has(option, QStyle::State_On);
    painter.fillRect(option->rect, colorOf(isOn ? Tone::Accent : Tone::Muted));
    if (isOn)
        icon("check"_L1, Tone::OnAccent).paint(&painter, option->rect);
    else
        painter.fillRect(option->rect.adjusted(1, 1, -1, -1), colorOf(Tone::Surface));
}

void drawToolButton(const QStyleOption *option, QPainter &painter)
{
    if (has(option, QStyle::State_On))
        drawBox(painter, option->rect, tintOf(Tone::Accent, 0.18F));
    else if (emphasis(option) > 0)
        drawBox(painter, option->rect, tintOf(Tone::Muted, 0.08F + emphasis(option)));
    else if (!has(option, QStyle::State_AutoRaise))
        drawBox(painter, option->rect, colorOf(Tone::Surface), colorOf(Tone::Border));
}

void drawField(const QStyleOption *option, QPainter &painter, const QWidget *widget)
{
    const QVariant chosen = widget ? widget->property(outlineProperty) : QVariant();
    Tone outline = chosen.isValid() ? Tone(chosen.toInt()) : Tone::Border;
    if (outline == Tone::Border && has(option, QStyle::State_HasFocus))
        outline = Tone::Accent;
    drawBox(painter, option->rect, colorOf(Tone::Surface), colorOf(outline));
    if (has(option, QStyle::State_HasFocus))
        drawFocusRing(painter, option->rect, outline);
}

void drawTab(const QStyleOption *option, QPainter &painter)
{
    if (has(option, QStyle::State_Selected))
        painter.fillRect(option->rect.adjusted(0, option->rect.height() - 2, 0, 0),
                         colorOf(Tone::Accent));
    else if (emphasis(option) > 0)
        drawBox(painter, option->rect.adjusted(0, 2, 0, -3), tintOf(Tone::Muted, 0.14F));
}

void drawProgress(const QStyleOptionProgressBar &bar, QPainter &painter)
{
    drawBox(painter, bar.rect, colorOf(Tone::Border));
    if (const int width = bar.rect.width() * bar.progress / std::max(bar.maximum, 1); width > 0)
        drawBox(painter, {bar.rect.topLeft(), QSize(width, bar.rect.height())},
                colorOf(Tone::Accent));
}

void drawUnderline(const QRect &rect, QPainter &painter)
{
    painter.fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), colorOf(Tone::Border));
}

} // namespace

void drawBox(QPainter &painter, const QRect &rect, const QColor &fill, const QColor &outline)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(outline.alpha() == 0 ? fill : outline);
    painter.setBrush(fill);
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), cornerRadius,
                            cornerRadius);
    painter.restore();
}

void drawFocusRing(QPainter &painter, const QRect &rect, Tone tone)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colorOf(tone), 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(rect.adjusted(1, 1, -1, -1), cornerRadius - 1, cornerRadius - 1);
    painter.restore();
}

FlatStyle::FlatStyle()
    : QProxyStyle(u"Fusion"_s)
{
}

void FlatStyle::makePrimary(QWidget *button)
{
    button->setProperty(primaryProperty, true);
}

void FlatStyle::makeLink(QWidget *button)
{
    button->setProperty(linkProperty, true);
}

void FlatStyle::setOutline(QWidget *field, Tone tone)
{
    if (field->property(outlineProperty) != int(tone)) {
        field->setProperty(outlineProperty, int(tone));
        field->update();
    }
}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption *option,
                              QPainter *painter, const QWidget *widget) const
{
    switch (element) {
    case PE_PanelButtonCommand:
        return drawButton(option, *painter, widget);
    case PE_PanelButtonTool:
        return drawToolButton(option, *painter);
    case PE_PanelLineEdit:
        if (const auto *frame = qstyleoption_cast<const QStyleOptionFrame *>(option);
            frame && frame->lineWidth > 0)
            drawField(option, *painter, widget);
        return;
    case PE_FrameFocusRect:
        if (has(option, State_KeyboardFocusChange))
            drawFocusRing(*painter, option->rect,
                          isPrimary(option, widget) ? Tone::OnAccent : Tone::Accent);
        return;
    case PE_IndicatorCheckBox:
        return drawCheckBox(option, *painter);
    case PE_PanelMenu: // Fusion's outline is darker than its window, and so lost in the dark.
        painter->fillRect(option->rect, colorOf(Tone::Border));
        return painter->fillRect(option->rect.adjusted(1, 1, -1, -1), colorOf(Tone::Surface));
    case PE_FrameTabBarBase:
        return drawUnderline(option->rect, *painter);
    case PE_IndicatorTabClose:
        return icon("close"_L1, emphasis(option) > 0 ? Tone::Text : Tone::Muted)
            .paint(painter, option->rect.adjusted(2, 2, -2, -2));
    case PE_IndicatorTabTearLeft:
    case PE_IndicatorTabTearRight:
    case PE_PanelScrollAreaCorner:
        return;
    default:
        return QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                            const QWidget *widget) const
{
    if (element == CE_PushButtonLabel && isPrimary(option, widget)) {
        QStyleOptionButton label = *qstyleoption_cast<const QStyleOptionButton *>(option);
        label.palette.setColor(QPalette::ButtonText, colorOf(Tone::OnAccent));
        QProxyStyle::drawControl(element, &label, painter, widget);
    } else if (element == CE_ToolButtonLabel && isLink(widget) && widget->isEnabled()) {
        QStyleOptionToolButton label = *qstyleoption_cast<const QStyleOptionToolButton *>(option);
        label.palette.setColor(QPalette::ButtonText, colorOf(Tone::Accent));
        QProxyStyle::drawControl(element, &label, painter, widget);
    } else if (element == CE_ProgressBar) {
        drawProgress(*qstyleoption_cast<const QStyleOptionProgressBar *>(option), *painter);
    } else if (element == CE_TabBarTabShape) {
        drawTab(option, *painter);
    } else if (element == CE_HeaderSection || element == CE_HeaderEmptyArea) {
        painter->fillRect(option->rect, colorOf(Tone::Surface));
        drawUnderline(option->rect, *painter);
    } else if (element != CE_Splitter) {
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex *option,
                                   QPainter *painter, const QWidget *widget) const
{
    if (control == CC_ScrollBar) {
        if (const auto *bar = qstyleoption_cast<const QStyleOptionSlider *>(option);
            bar->minimum == bar->maximum)
            return;
        const QRect handle =
            subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(3, 3, -3, -3);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Qt::NoPen);
        painter->setBrush(tintOf(Tone::Muted, 0.45F + 3 * emphasis(option)));
        painter->drawRoundedRect(handle, 3, 3);
        painter->restore();
    } else if (control == CC_SpinBox) {
        drawField(option, *painter, widget);
    } else if (control == CC_ComboBox) {
        drawButton(option, *painter, widget);
        QStyleOption arrow;
        arrow.palette = option->palette;
        arrow.state = option->state;
        arrow.rect =
            subControlRect(control, option, SC_ComboBoxArrow, widget).adjusted(0, 0, -4, 0);
        drawPrimitive(PE_IndicatorArrowDown, &arrow, painter, widget);
        if (has(option, State_HasFocus | State_KeyboardFocusChange))
            drawFocusRing(*painter, option->rect);
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &size,
                                  const QWidget *widget) const
{
    const QSize usual = QProxyStyle::sizeFromContents(type, option, size, widget);
    const int line = option ? option->fontMetrics.height() : 0;
    switch (type) {
    case CT_PushButton:
    case CT_ComboBox:
    case CT_LineEdit:
    case CT_SpinBox:
        return {usual.width() + 2 * spacing, line + 2 * spacing};
    case CT_ToolButton:
        if (isLink(widget))
            return {usual.width(), line + spacing};
        return {usual.width() + spacing, std::max(usual.height(), line + 2 * spacing)};
    case CT_TabBarTab:
        return {usual.width(), line + 2 * spacing + 4};
    case CT_ItemViewItem:
    case CT_HeaderSection:
        return {usual.width() + spacing, std::max(usual.height(), line + spacing + 4)};
    default:
        return usual;
    }
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption *option,
                           const QWidget *widget) const
{
    switch (metric) {
    case PM_SplitterWidth:
    case PM_LayoutHorizontalSpacing:
    case PM_LayoutVerticalSpacing:
        return spacing;
    case PM_ListViewIconSize:
        return QProxyStyle::pixelMetric(PM_SmallIconSize, option, widget);
    case PM_ScrollBarExtent:
        return 12;
    case PM_TabBarScrollButtonWidth:
        return 3 * spacing;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                         QStyleHintReturn *data) const
{
    if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_EtchDisabledText
        || hint == SH_ComboBox_Popup)
        return 0;
    return QProxyStyle::styleHint(hint, option, widget, data);
}

QIcon FlatStyle::standardIcon(StandardPixmap which, const QStyleOption *option,
                              const QWidget *widget) const
{
    // Every menu bar asks for this one, and Qt's own would load all image plugins at the start.
    if (which == SP_ToolBarHorizontalExtensionButton)
        return icon("more"_L1);
    return QProxyStyle::standardIcon(which, option, widget);
}

} // namespace jobsmith
