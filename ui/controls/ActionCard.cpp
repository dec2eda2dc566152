#include "ui/controls/ActionCard.h"

#include "ui/controls/FlatStyle.h"
#include "ui/controls/Icons.h"
#include "ui/controls/Label.h"

#include <QGridLayout>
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

    auto *layout = new QGridLayout(this);
    const int margin = (isPrimary ? 3 : 2) * spacing;
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setHorizontalSpacing(margin * 2 / 3);
    layout->setVerticalSpacing(spacing / 2);
    layout->addWidget(
        new IconLabel(jobsmith::icon(iconName, isPrimary ? Tone::OnAccent : Tone::Accent),
                      isPrimary ? 2.6 : 1.8),
        0, 0, 2, 1, Qt::AlignTop);
    layout->addWidget(heading, 0, 1);
    layout->addWidget(m_sentence, 1, 1);
    layout->setRowStretch(1, 1);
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
