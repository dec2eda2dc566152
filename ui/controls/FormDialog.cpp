#include "ui/controls/FormDialog.h"

#include "ui/controls/FlatStyle.h"
#include "ui/controls/Label.h"
#include "ui/controls/LineEdit.h"

#include <QDialogButtonBox>
#include <QFormLayout>

#include <QPushButton>

namespace jobsmith {

FormDialog::FormDialog(const QString &title, const QString &confirmCaption, QWidget *parent)
    : Dialog(title, parent)
    , m_form(new QFormLayout)
    , m_outcome(Label::paragraph())
    , m_buttons(new QDialogButtonBox(QDialogButtonBox::Cancel))
    , m_confirm(m_buttons->addButton(confirmCaption, QDialogButtonBox::AcceptRole))
{
    setFixedWidth(32 * fontMetrics().height());
    FlatStyle::makePrimary(m_confirm);
    m_outcome->setAccessibleName(tr("Outcome"));
    m_outcome->hide();
    m_form->setLabelAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_form->setHorizontalSpacing(2 * spacing);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(3 * spacing, 2 * spacing, 3 * spacing, 2 * spacing);
    layout->setSpacing(spacing + spacing / 2);
    layout->addWidget(Label::heading(title, Label::Level::Pane));
    layout->addLayout(m_form);
    layout->addWidget(m_outcome);
    layout->addStretch();
    layout->addWidget(m_buttons);
    m_confirm->setDefault(true);
    connect(m_buttons, &QDialogButtonBox::accepted, this, &FormDialog::confirm);
    connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void FormDialog::addField(const QString &label, QWidget *field)
{
    auto *caption = new Label(label, Tone::Muted);
    caption->setMinimumHeight(field->sizeHint().height());
    field->setAccessibleName(label);
    m_form->addRow(caption, field);
}

QLineEdit *FormDialog::addLine(const QString &label, const QString &text)
{
    QLineEdit *line = lineEdit(label);
    line->setText(text);
    addField(label, line);
    return line;
}

Label *FormDialog::addNote(const QString &accessibleName, Tone tone)
{
    Label *note = Label::paragraph({}, tone);
    note->setAccessibleName(accessibleName);
    m_form->addRow(note);
    m_form->setRowVisible(note, false);
    return note;
}

void FormDialog::setNote(Label *note, const QString &text)
{
    note->setText(text);
    m_form->setRowVisible(note, !text.isEmpty());
    fit();
}

void FormDialog::report(Tone tone, const QString &message)
{
    m_outcome->setTone(tone);
    m_outcome->setText(message);
    m_outcome->setVisible(!message.isEmpty());
    fit();
}

void FormDialog::fit()
{
    layout()->activate();
    const int needed = layout()->totalHeightForWidth(width());
    setFixedHeight(needed > 0 ? needed : layout()->totalSizeHint().height());
}

void FormDialog::showEvent(QShowEvent *event)
{
    if (!focusWidget())
        focusNextChild();
    fit();
    QDialog::showEvent(event);
}

} // namespace jobsmith
