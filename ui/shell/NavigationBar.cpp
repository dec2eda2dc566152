#include "ui/shell/NavigationBar.h"

#include "ui/controls/FlatStyle.h"
#include "ui/controls/Icons.h"

#include <QAction>
#include <QBoxLayout>
#include <QPainter>
#include <QToolButton>

namespace jobsmith {
namespace {

/// Its icon stays in place as it narrows, and its text is cut off.
class NavigationButton : public QToolButton
{
public:
    NavigationButton()
    {
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setFixedHeight(fontMetrics().height() + 3 * spacing);
    }

protected:
    void paintEvent(QPaintEvent * /*event*/) override
    {
        QPainter painter(this);
        if (isChecked() || underMouse())
            drawBox(painter, rect(),
                    isChecked() ? tintOf(Tone::Accent, 0.14F) : tintOf(Tone::Muted));
        if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange))
            drawFocusRing(painter, rect());
        constexpr int inset = spacing + 2;
        icon().paint(&painter,
                     QRect(0, 0, height(), height()).adjusted(inset, inset, -inset, -inset),
                     Qt::AlignCenter, QIcon::Normal, isChecked() ? QIcon::On : QIcon::Off);
        painter.setPen(colorOf(isChecked() ? Tone::Accent : Tone::Text));
        if (defaultAction())
            painter.drawText(rect().adjusted(height(), 0, 0, 0), Qt::AlignVCenter,
                             defaultAction()->iconText());
    }
};

} // namespace

NavigationBar::NavigationBar(const QList<QAction *> &pages, Preferences &preferences)
    : m_toggle(new NavigationButton)
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(spacing, spacing + spacing / 2, spacing + 1, spacing + spacing / 2);
    layout->setSpacing(spacing / 2);
    for (QAction *page : pages) {
        auto *button = new NavigationButton;
        button->setDefaultAction(page);
        layout->addWidget(button);
    }
    layout->addStretch();
    layout->addWidget(m_toggle);

    connect(m_toggle, &QAbstractButton::clicked, this, [this, &preferences] {
        setShrunk(!m_isShrunk);
        preferences.setNavigationShrunk(m_isShrunk);
    });
    setShrunk(preferences.isNavigationShrunk());
}

void NavigationBar::setShrunk(bool isShrunk)
{
    m_isShrunk = isShrunk;
    m_toggle->setIcon(icon(isShrunk ? "grow"_L1 : "shrink"_L1));
    m_toggle->setText(isShrunk ? tr("Expand the sidebar") : tr("Shrink the sidebar"));
    m_toggle->setToolTip(m_toggle->text());
    const int iconsOnly = m_toggle->maximumHeight() + 2 * spacing + 1;
    setFixedWidth(isShrunk ? iconsOnly : iconsOnly + 6 * fontMetrics().height());
}

void NavigationBar::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), colorOf(Tone::Surface));
    painter.fillRect(width() - 1, 0, 1, height(), colorOf(Tone::Border));
}

} // namespace jobsmith
