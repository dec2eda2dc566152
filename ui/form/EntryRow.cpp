#include "ui/form/EntryRow.h"

#include "ui/controls/IconButton.h"
#include "ui/controls/Label.h"

#include <QGridLayout>
#include <QScopedValueRollback>
#include <QToolButton>

namespace jobsmith {

EntryRow::EntryRow(FieldBinder &binder, Field field, qsizetype index)
    : m_binder(binder)
    , m_index(index)
    , m_key(new FieldEditor({.field = field, .type = FieldSpec::Type::Text}))
    , m_value(binder.makeEditor(field))
    , m_layout(new QGridLayout(this))
{
    const QString name = u"%1 %2"_s.arg(m_value->spec().label).arg(index + 1);
    m_key->input().control().setAccessibleName(tr("%1 name").arg(name));
    m_value->input().control().setAccessibleName(name);
    m_key->input().setChoices(binder.file().fieldChoices(binder.refOf(field)));
    QToolButton *remove = iconButton("trash"_L1, tr("Remove"));
    remove->setAccessibleName(tr("Remove %1").arg(name));

    m_layout->setContentsMargins({});
    m_layout->setHorizontalSpacing(spacing / 2);
    m_layout->setVerticalSpacing(0);
    for (FieldEditor *editor : {m_key, m_value}) {
        editor->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        m_layout->addWidget(editor, 0, editor == m_key ? 0 : 1);
    }
    m_layout->setColumnStretch(0, keyShare);
    m_layout->setColumnStretch(1, valueShare);
    m_layout->addWidget(remove, 0, 2);
    for (const FieldEditor *editor : {m_key, m_value}) {
        addLine(&editor->remark());
        editor->remark().hide();
    }

    if (!m_value->spec().table.details.isEmpty())
        addDetailsToggle(name);
    connect(&m_key->input(), &FieldInput::edited, this, &EntryRow::rename);
    connect(m_key, &FieldEditor::left, this, [this] {
        m_binder.context().document.endUndoStep();
        showKey(m_value->key());
    });
    connect(m_key, &FieldEditor::abandoned, this, [this] {
        m_unrenamed.reset();
        showKey(m_value->key());
    });
    connect(remove, &QToolButton::clicked, this,
            [this] { m_binder.applyStep(RemoveEntry{ref()}); });
}

void EntryRow::addLine(QWidget *line, Qt::Alignment alignment)
{
    m_layout->addWidget(line, m_layout->rowCount(), 0, 1, -1, alignment);
}

/// The editors are made when they are first asked for, since a step may have dozens of entries.
void EntryRow::addDetailsToggle(const QString &name)
{
    QToolButton *toggle = iconButton("more"_L1, tr("Details"));
    toggle->setAccessibleName(tr("Details of %1").arg(name));
    toggle->setCheckable(true);
    m_layout->addWidget(toggle, 0, 3);
    auto *details = new QWidget;
    details->hide();
    addLine(details);
    connect(toggle, &QToolButton::toggled, this, [this, toggle, details](bool isOpen) {
        if (m_details.isEmpty()) {
            for (const Field field : m_value->spec().table.details)
                m_details.append(m_binder.makeEditor(field, m_value->key()));
            auto *layout = new QVBoxLayout(details);
            layout->setContentsMargins(spacing, spacing / 2, 0, spacing);
            for (FieldEditor *detail : std::as_const(m_details))
                layout->addWidget(detail);
        }
        details->setVisible(isOpen);
    });
}

void EntryRow::showKey(const QString &key)
{
    m_value->setKey(key);
    for (FieldEditor *detail : std::as_const(m_details))
        detail->setKey(key);
    if (!m_isRenaming && m_unrenamed != ref()) {
        m_unrenamed.reset();
        m_key->input().showText(key);
        m_key->clearProblem();
    }
    emit shown();
}

void EntryRow::focusKey()
{
    m_key->setFocus(Qt::TabFocusReason); // This selects its text.
}

void EntryRow::rename()
{
    const QScopedValueRollback renaming(m_isRenaming, true);
    const Result<> renamed = m_binder.context().document.apply(
        RenameEntry{m_binder.refOf(m_value->field()), m_index, m_key->input().text()});
    m_unrenamed = renamed ? std::nullopt : std::optional(ref());
    if (renamed)
        m_key->clearProblem();
    else
        m_key->showProblem(Severity::Error, renamed.error().message);
}

} // namespace jobsmith
