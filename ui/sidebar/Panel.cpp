#include "ui/sidebar/Panel.h"

#include "ui/controls/IconButton.h"
#include "ui/controls/Label.h"
#include "ui/form/EntryRow.h"

#include <QBoxLayout>
#include <QToolButton>

namespace jobsmith {

Panel::Panel(FieldBinder &binder, const QString &introduction)
    : m_binder(binder)
    , m_layout(new QVBoxLayout(this))
{
    m_layout->setContentsMargins({});
    m_layout->addWidget(Label::paragraph(introduction));
    m_layout->addStretch();
}

void Panel::add(QWidget *widget, int stretch)
{
    m_layout->insertWidget(m_layout->count() - 1, widget, stretch);
}

void Panel::addEditors(const QList<Field> &fields)
{
    for (FieldEditor *editor : m_binder.makeEditors(fields)) {
        editor->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
        add(editor);
    }
}

void Panel::whenTextChanges(const std::function<void()> &follow)
{
    connect(&m_binder, &FieldBinder::aboutToFollow, this, follow);
    follow();
}

void Panel::addUsage(EntryRow &row)
{
    Label *usage = Label::paragraph();
    usage->setAccessibleName(tr("Usage of %1").arg(row.value().input().control().accessibleName()));
    QToolButton *insert = textButton(tr("Insert"));
    insert->setAccessibleName(tr("Insert %1").arg(row.value().input().control().accessibleName()));
    insert->setToolTip(tr("Put its tag into the commands"));
    auto *line = new QWidget;
    auto *layout = new QHBoxLayout(line);
    layout->setContentsMargins(0, 0, 0, spacing / 2);
    layout->addWidget(usage, 1);
    layout->addWidget(insert, 0, Qt::AlignTop);
    row.addLine(line);

    const auto placeholder = [this, &row] {
        const QList<Placeholder> &all = placeholders();
        return all.value(std::ranges::find(all, row.ref(), &Placeholder::field) - all.begin());
    };
    connect(insert, &QToolButton::clicked, this,
            [=, this] { emit insertionWanted(placeholder().text); });
    connect(&row, &EntryRow::shown, this, [=] {
        const QStringList users = placeholder().users;
        if (users.size() > 3)
            usage->setText(
                tr("Used in %1 and %2 more").arg(users.first(2).join(u", ")).arg(users.size() - 2));
        else
            usage->setText(users.isEmpty() ? tr("Not used")
                                           : tr("Used in %1").arg(users.join(u", ")));
    });
}

/// Finding them reads the whole file, so the rows share one reading.
const QList<Placeholder> &Panel::placeholders()
{
    if (const JobFile &file = m_binder.file();
        std::exchange(m_jobOfPlaceholders, context().jobIndex()) != context().jobIndex()
        || !m_textOfPlaceholders.isSharedWith(file.text())) {
        m_textOfPlaceholders = file.text();
        m_placeholders = file.placeholders(context().jobIndex(), -1);
    }
    return m_placeholders;
}

} // namespace jobsmith
