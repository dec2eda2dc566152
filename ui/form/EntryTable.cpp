#include "ui/form/EntryTable.h"

#include "core/Spelling.h"
#include "ui/controls/IconButton.h"
#include "ui/controls/Label.h"

#include <QBoxLayout>
#include <QRegularExpression>
#include <QToolButton>

namespace jobsmith {
namespace {

constexpr qsizetype mostEntryRows = 100;

} // namespace

EntryTable::EntryTable(FieldBinder &binder, Field field, Decorator decorate)
    : m_binder(binder)
    , m_field(field)
    , m_look(binder.specOf(field)->table)
    , m_decorate(std::move(decorate))
    , m_headings(makeHeadings())
    , m_list(new QVBoxLayout)
    , m_rest(Label::paragraph())
{
    QToolButton *add = textButton(m_look.addCaption, "plus"_L1);
    m_add = add;
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(spacing / 2);
    layout->addWidget(m_headings);
    layout->addLayout(m_list);
    layout->addWidget(m_rest);
    layout->addWidget(add, 0, Qt::AlignLeft);
    layout->addStretch();

    connect(add, &QToolButton::clicked, this, &EntryTable::add);
    connect(&binder, &FieldBinder::aboutToFollow, this, &EntryTable::follow);
    binder.follow();
    follow(); // The binder may be in the middle of that.
}

QWidget *EntryTable::makeHeadings() const
{
    auto *headings = new QWidget;
    auto *layout = new QHBoxLayout(headings);
    layout->setContentsMargins(0, 0, 2 * fontMetrics().height() + spacing / 2, 0);
    layout->setSpacing(spacing / 2);
    for (const QString &text : {m_look.keyHeading, m_look.valueHeading}) {
        auto *label = new Label(text, Tone::Muted);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        layout->addWidget(label, layout->count() == 0 ? EntryRow::keyShare : EntryRow::valueShare);
    }
    return headings;
}

void EntryTable::follow()
{
    const QStringList keys = m_binder.file().fieldKeys(m_binder.refOf(m_field));
    const qsizetype count = std::min(keys.size(), mostEntryRows);
    while (m_rows.size() > count) {
        EntryRow *row = m_rows.takeLast();
        if (row->isAncestorOf(window()->focusWidget()))
            m_add->setFocus();
        row->value().setKey({});
        row->hide();
        row->deleteLater(); // Its own button may be what is calling.
    }
    while (m_rows.size() < count) {
        auto *row = m_rows.emplace_back(new EntryRow(m_binder, m_field, m_rows.size()));
        if (m_decorate)
            m_decorate(*row);
        m_list->addWidget(row);
    }
    for (qsizetype index = 0; index < count; ++index)
        m_rows[index]->showKey(keys[index]);
    m_headings->setHidden(keys.isEmpty());
    m_rest->setText(tr("%1 more are in the YAML view.").arg(keys.size() - count));
    m_rest->setHidden(keys.size() == count);
}

void EntryTable::add()
{
    static const QRegularExpression nesting(uR"([.\[].*)"_s);
    const QStringList taken =
        m_binder.file().fieldKeys(m_binder.refOf(m_field)).replaceInStrings(nesting, {});
    QList<Choice> offered = m_binder.file().fieldChoices(m_binder.refOf(m_field));
    offered.removeIf(
        [&](const Choice &choice) { return taken.join(u',').split(u',').contains(choice.value); });
    const QString key = offered.isEmpty() ? freeName(m_look.newKey, taken) : offered.first().value;
    if (m_binder.applyStep(SetField{m_binder.refOf(m_field, key), m_look.newValue})
        && m_rows.last()->ref().key == key) {
        m_rows.last()->show();
        m_rows.last()->focusKey();
    }
}

} // namespace jobsmith
