#include "ui/controls/ActionCard.h"

#include "ui/controls/FlatStyle.h"
#include "ui/controls/Icons.h"
#include "ui/controls/Label.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QPainter>

namespace jobsmith {

ActionCard::ActionCard(QLatin1StringView iconName, const QString &title, const QString &description,
                       Rank rank)
    : m_rank(rank)
    , m_sentence(Label::paragraph({}, rank == Rank::Primary ? Tone::OnAccent : Tone::Muted))
{
    m_sentence->setTextInteractionFlags(Qt::NoTextInteraction); // Clicks are for the card.
    setText(title);
    setDescription(description);
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    const bool isPrimary = rank == Rank::Primary;
    Label *heading = Label::heading(title, isPrimary ? Label::Level::Page : Label::Level::Section);
    heading->setTone(isPrimary ? Tone::OnAccent : Tone::Text);
    m_sentence->setAlignment(Qt::AlignTop);

    // The plain cards share a row, which in a small window has no room beside their icons.
    auto *layout =
        new QBoxLayout(isPrimary ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom, this);
    const int margin = (isPrimary ? 3 : 2) * spacing;
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(isPrimary ? 2 * spacing : spacing);
    layout->addWidget(
        new IconLabel(jobsmith::icon(iconName, isPrimary ? Tone::OnAccent : Tone::Accent),
                      isPrimary ? 2.6 : 1.6),
        0, Qt::AlignTop | Qt::AlignLeft);
    auto *texts = new QVBoxLayout;
    layout->addLayout(texts, 1);
    texts->setSpacing(spacing / 2);
    texts->addWidget(heading);
    texts->addWidget(m_sentence, 1);
}

void ActionCard::setDescription(const QString &description)
{
    m_sentence->setText(description);
    setAccessibleDescription(description);
}

void ActionCard::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    const float emphasis = (underMouse() ? 0.07F : 0) + (isDown() || !isEnabled() ? 0.1F : 0);
    if (m_rank == Rank::Primary)
        drawBox(painter, rect(), tintOf(Tone::Accent, 1 - emphasis));
    else
        drawBox(painter, rect(), tintOf(Tone::Accent, emphasis), colorOf(Tone::Border));
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange))
        drawFocusRing(painter, rect().adjusted(3, 3, -3, -3),
                      m_rank == Rank::Primary ? Tone::OnAccent : Tone::Accent);
}

void ActionCard::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        click();
    else
        QAbstractButton::keyPressEvent(event);
}

} // namespace jobsmith
