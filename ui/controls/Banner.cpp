#include "ui/controls/Banner.h"

#include "ui/controls/FlatStyle.h"
#include "ui/controls/IconButton.h"
#include "ui/controls/Icons.h"
#include "ui/controls/Label.h"

#include <QBoxLayout>
#include <QPainter>
#include <QPushButton>

namespace jobsmith {
namespace {

constexpr qsizetype longestMessage = 800; // It may quote a key or a path of any length.

} // namespace

Banner::Banner(const QString &accessibleName)
    : m_sign(new IconLabel)
    , m_message(Label::paragraph({}, Tone::Text))
    , m_choices(new QHBoxLayout)
{
    setAccessibleName(accessibleName);
    QToolButton *dismiss = iconButton("close"_L1, tr("Dismiss"));
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(spacing + spacing / 2, spacing / 2, spacing / 2, spacing / 2);
    layout->addWidget(m_sign);
    layout->addWidget(m_message, 1);
    layout->addLayout(m_choices);
    layout->addWidget(dismiss);
    hide();
}

void Banner::say(Tone tone, const QString &message, const QList<Choice> &choices)
{
    m_tone = tone;
    m_sign->setIcon(signOf(tone));
    m_message->setText(message.left(longestMessage));
    setAccessibleDescription(message);
    while (const std::unique_ptr<QLayoutItem> item{m_choices->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    for (const Choice &choice : choices) {
        auto *button = new QPushButton(choice.caption);
        connect(button, &QPushButton::clicked, this, [this, act = choice.act] {
            hide();
            act();
        });
        m_choices->addWidget(button);
    }
    show();
    update();
}

void Banner::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    drawBox(painter, rect(), tintOf(m_tone), tintOf(m_tone, 0.4F));
}

void Banner::tellOfSaving(const Result<QString> &path)
{
    if (path)
        say(Tone::Success, tr("Saved as %1").arg(*path));
    else
        say(Tone::Error, path.error().message);
}

} // namespace jobsmith
