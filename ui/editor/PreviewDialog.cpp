#include "ui/editor/PreviewDialog.h"

#include "ui/controls/Card.h"
#include "ui/controls/CodeEditor.h"
#include "ui/controls/FlatStyle.h"
#include "ui/controls/Label.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QPushButton>

namespace jobsmith {

PreviewDialog::PreviewDialog(const Plan &plan, QWidget *parent)
    : QDialog(parent)
{
    setWindowTitle(tr("Preview"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(parent->window()->size() * 0.75);

    auto *details = plan.payload.isEmpty()
                        ? new CodeEditor(CodeEditor::Language::Shell, tr("What will be run"))
                        : new CodeEditor(CodeEditor::Language::Yaml, tr("What will be sent"));
    details->resetContent(plan.details.toUtf8());
    details->setReadOnly(true);

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    FlatStyle::makePrimary(buttons->addButton(tr("Submit"), QDialogButtonBox::AcceptRole));
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(2 * spacing, 2 * spacing, 2 * spacing, 2 * spacing);
    Label *summary = Label::heading(plan.summary);
    summary->setWordWrap(true);
    layout->addWidget(summary);
    Label *notes = Label::paragraph(plan.notes.join(u'\n'));
    notes->setAccessibleName(tr("Notes"));
    layout->addWidget(notes);
    notes->setHidden(plan.notes.isEmpty());
    layout->addWidget(new Card(details), 1);
    layout->addWidget(buttons);
    buttons->button(QDialogButtonBox::Close)->setFocus();
}

} // namespace jobsmith
