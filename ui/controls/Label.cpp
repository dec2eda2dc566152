#include "ui/controls/Label.h"

#include <QEvent>
#include <QPainter>

#include <array>

namespace jobsmith {

Label::Label(const QString &text, Tone tone)
    : m_tone(tone)
{
    setTextFormat(Qt::PlainText);
    setForegroundRole(QPalette::WindowText); // Inside a button it would take that one's.
    setText(text);
    setTone(tone);
}

Label *Label::heading(const QString &text, Level level)
{
    constexpr std::array scales{1.1, 1.2, 1.4};
    auto *label = new Label(text);
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() * scales.at(size_t(level)));
    font.setWeight(QFont::DemiBold);
    label->setFont(font);
    return label;
}

Label *Label::paragraph(const QString &text, Tone tone)
{
    auto *label = new Label(text, tone);
    label->setWordWrap(true);
    label->setMinimumWidth(1); // Or one long word would widen the window.
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setFocusPolicy(Qt::NoFocus);
    return label;
}

void Label::setTone(Tone tone)
{
    m_tone = tone;
    if (QPalette colors = palette();
        colors.color(QPalette::Active, QPalette::WindowText) != colorOf(tone)) {
        colors.setColor(QPalette::Active, QPalette::WindowText, colorOf(tone));
        colors.setColor(QPalette::Inactive, QPalette::WindowText, colorOf(tone));
        setPalette(colors);
    }
}

int Label::heightForWidth(int width) const
{
    constexpr qsizetype mostWidths = 16;
    if (auto shown = std::tuple(text(), font(), contentsMargins());
        shown != m_measured || m_heights.size() > mostWidths) {
        m_measured = std::move(shown);
        m_heights.clear();
    }
    if (!m_heights.contains(width))
        m_heights.insert(width, QLabel::heightForWidth(width));
    return m_heights[width];
}

bool Label::event(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange)
        setTone(m_tone);
    return QLabel::event(event);
}

IconLabel::IconLabel(QIcon icon, qreal lines)
    : m_icon(std::move(icon))
{
    const int side = qRound(fontMetrics().height() * lines);
    setFixedSize(side, side);
}

void IconLabel::setIcon(const QIcon &icon)
{
    m_icon = icon;
    update();
}

void IconLabel::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    m_icon.paint(&painter, rect());
}

QString asToolTip(const QString &text)
{
    return text.isEmpty() ? text : u"<qt>%1</qt>"_s.arg(text.toHtmlEscaped());
}

QString asCaption(QString text)
{
    return text.replace(u'&', "&&"_L1);
}

} // namespace jobsmith
