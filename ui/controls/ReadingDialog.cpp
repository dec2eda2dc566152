#include "ui/controls/ReadingDialog.h"

#include "ui/controls/Card.h"
#include "ui/controls/Label.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QPushButton>

namespace jobsmith {

ReadingDialog::ReadingDialog(const QString &title, QWidget *view, QWidget *parent)
    : Dialog(title, parent)
{
    resize(QSize(46, 26) * fontMetrics().height());
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(2 * spacing, 2 * spacing, 2 * spacing, 2 * spacing);
    layout->addWidget(Label::heading(title));
    layout->addWidget(new Card(view), 1);
    layout->addWidget(buttons);
    buttons->button(QDialogButtonBox::Close)->setFocus();
}

} // namespace jobsmith
