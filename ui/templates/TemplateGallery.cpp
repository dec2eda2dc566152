#include "ui/templates/TemplateGallery.h"

#include "ui/controls/FlatStyle.h"
#include "ui/controls/Icons.h"

#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTextLayout>

namespace jobsmith {
namespace {

constexpr int descriptionLines = 2;

/// Wraps, and ends the last line that there is room for with an ellipsis.
void drawClamped(QPainter &painter, QRect area, QString text)
{
    const QFontMetrics metrics = painter.fontMetrics();
    for (int line = 1; line < descriptionLines; ++line) {
        QTextLayout layout(text, painter.font());
        layout.beginLayout();
        QTextLine first = layout.createLine();
        first.setLineWidth(area.width());
        painter.drawText(area, Qt::AlignTop, text.first(first.textLength()));
        text.remove(0, first.textLength());
        area.setTop(area.top() + metrics.height());
    }
    painter.drawText(area, Qt::AlignTop, metrics.elidedText(text, Qt::ElideRight, area.width()));
}

class CardDelegate : public QStyledItemDelegate
{
public:
    CardDelegate(const QList<Template> &all, QListView *view)
        : QStyledItemDelegate(view)
        , m_templates(all)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem & /*option*/,
                   const QModelIndex & /*index*/) const override
    {
        return static_cast<QListView *>(parent())->gridSize();
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override
    {
        const Template &shown = m_templates[index.row()];
        const bool isCurrent = option.state.testFlag(QStyle::State_Selected);
        const QRect card = option.rect.adjusted(0, 0, -spacing, -spacing);
        drawBox(*painter, card,
                tintOf(Tone::Accent,
                       isCurrent || option.state.testFlag(QStyle::State_MouseOver) ? 0.06F : 0),
                colorOf(isCurrent ? Tone::Accent : Tone::Border));
        if (option.state.testFlag(QStyle::State_HasFocus))
            drawFocusRing(*painter, card);

        constexpr int inset = spacing + spacing / 2;
        const int line = option.fontMetrics.height();
        QRect area = card.adjusted(inset, inset, -inset, -inset);
        const auto write = [&](const QString &text, Tone tone, int indent = 0) {
            painter->setPen(colorOf(tone));
            painter->drawText(
                area.adjusted(indent, 0, 0, 0), Qt::AlignTop,
                painter->fontMetrics().elidedText(text, Qt::ElideRight, area.width() - indent));
            area.setTop(area.top() + line + spacing / 4);
        };
        QFont bold = option.font;
        bold.setWeight(QFont::DemiBold);
        painter->setFont(bold);
        write(shown.title, Tone::Text);
        painter->setFont(option.font);
        painter->setPen(colorOf(Tone::Muted));
        drawClamped(*painter, area, shown.description.simplified().left(500));
        area.setTop(area.top() + descriptionLines * line + spacing);
        write(shown.needs(), Tone::Text);
        const Tone tone = shown.hasBeenRun() ? Tone::Success : Tone::Muted;
        signOf(tone).paint(painter, QRect(area.topLeft(), QSize(line, line)));
        write(shown.group + u" · "_s
                  + (shown.hasBeenRun() ? TemplateGallery::tr("has been run")
                                        : TemplateGallery::tr("not run")),
              tone, line + spacing / 2);
    }

private:
    const QList<Template> &m_templates;
};

} // namespace

TemplateGallery::TemplateGallery()
{
    setAccessibleName(tr("Gallery"));
    setItemDelegate(new CardDelegate(m_templates, this));
    setFlow(LeftToRight);
    setWrapping(true);
    setResizeMode(Adjust);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // Or its coming would change the columns.
    setVerticalScrollMode(ScrollPerPixel);
    viewport()->setAutoFillBackground(false);
    viewport()->setAttribute(Qt::WA_Hover);
    connect(this, &QListWidget::currentRowChanged, this, &TemplateGallery::currentTemplateChanged);
}

void TemplateGallery::showTemplates(const QList<Template> &all)
{
    const QString before = current() ? current()->name : QString();
    const int position = verticalScrollBar()->value();
    QSignalBlocker blocker(this);
    clear();
    m_templates = all;
    for (const Template &each : all)
        (new QListWidgetItem(each.title, this))
            ->setData(Qt::AccessibleDescriptionRole, each.description);
    const auto same = std::ranges::find(all, before, &Template::name);
    doItemsLayout();
    verticalScrollBar()->setValue(position);
    setCurrentRow(same == all.end() ? 0 : int(same - all.begin()));
    blocker.unblock();
    emit currentTemplateChanged();
}

const Template *TemplateGallery::current() const
{
    return currentRow() < 0 ? nullptr : &m_templates[currentRow()];
}

void TemplateGallery::resizeEvent(QResizeEvent *event)
{
    const int line = fontMetrics().height();
    const int room = viewport()->width() - 2;
    const int columns = std::max(room / (16 * line), 1);
    setGridSize({room / columns,
                 (3 + descriptionLines) * line + 5 * jobsmith::spacing + jobsmith::spacing / 2});
    verticalScrollBar()->setSingleStep(2 * line);
    QListWidget::resizeEvent(event);
}

void TemplateGallery::paintEvent(QPaintEvent *event)
{
    QListWidget::paintEvent(event);
    if (count() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(colorOf(Tone::Muted));
    painter.drawText(viewport()->rect(), Qt::AlignCenter, tr("No template matches."));
}

} // namespace jobsmith
